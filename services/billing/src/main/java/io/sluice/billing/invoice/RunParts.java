package io.sluice.billing.invoice;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.sluice.contracts.Codec;
import io.sluice.pricing.Rate;
import io.sluice.pricing.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** The runs behind a line: for each run and hourly rate, the seconds that it charges or, if they are negative, takes back. */
public final class RunParts {
    /** What is stored of a {@link Rate}. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredRate(String perHour, Rate.Basis basis, String terms) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredPart(long jobId, long submit, String job, String user, long seconds, int rate) {}

    record Stored(List<StoredRate> rates, List<StoredPart> parts) {}

    public record Part(long jobId, long submit, String job, String user, long seconds, Rate rate) {
        Part lasting(long other) {
            return new Part(jobId, submit, job, user, other, rate);
        }
    }

    private record Key(long jobId, long submit, BigFraction perHour) {}

    private final Map<Key, Part> parts = new HashMap<>();

    void add(Part part) {
        parts.merge(
                new Key(part.jobId(), part.submit(), part.rate().perHour()),
                part,
                (old, more) ->
                        old.seconds() + more.seconds() == 0 ? null : old.lasting(old.seconds() + more.seconds()));
    }

    RunParts minus(RunParts other) {
        RunParts rest = new RunParts();
        rest.parts.putAll(parts);
        other.parts.values().forEach(part -> rest.add(part.lasting(-part.seconds())));
        return rest;
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    long runs() {
        return parts.keySet().stream()
                .map(key -> List.of(key.jobId(), key.submit()))
                .distinct()
                .count();
    }

    Units units() {
        Map<Rate, Long> seconds = parts.values().stream()
                .collect(Collectors.groupingBy(Part::rate, Collectors.summingLong(Part::seconds)));
        return seconds.entrySet().stream()
                .map(rate -> rate.getKey().over(rate.getValue()))
                .reduce(Units.ZERO, Units::plus);
    }

    /** In the order of their submission, what is taken back first. */
    List<Part> all() {
        return parts.values().stream()
                .sorted(Comparator.comparingLong(Part::submit)
                        .thenComparingLong(Part::jobId)
                        .thenComparingLong(Part::seconds))
                .toList();
    }

    byte[] encode() {
        Map<Rate, Integer> rates = new LinkedHashMap<>();
        List<StoredPart> stored = parts.values().stream()
                .map(part -> new StoredPart(
                        part.jobId(),
                        part.submit(),
                        part.job(),
                        part.user(),
                        part.seconds(),
                        rates.computeIfAbsent(part.rate(), rate -> rates.size())))
                .toList();
        return Codec.encode(new Stored(
                rates.keySet().stream()
                        .map(rate -> new StoredRate(rate.perHour().toString(), rate.basis(), rate.terms()))
                        .toList(),
                stored));
    }

    /** Adds those that {@link #encode} gave. */
    RunParts and(byte[] encoded) {
        Stored stored = Codec.decode(encoded, Stored.class);
        List<Rate> rates = stored.rates().stream()
                .map(rate -> new Rate(BigFraction.parse(rate.perHour()), rate.basis(), rate.terms()))
                .toList();
        stored.parts()
                .forEach(part -> add(new Part(
                        part.jobId(), part.submit(), part.job(), part.user(), part.seconds(), rates.get(part.rate()))));
        return this;
    }
}
