package io.sluice.pricing;

import static java.util.Objects.requireNonNull;

import io.sluice.contracts.Tres;
import io.sluice.site.Site;
import io.sluice.site.Values;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** What one of each resource costs an hour, in service units. */
sealed interface Weights {
    BigFraction hourlyRate(Tres tres);

    /** How that rate comes about, in words. */
    String terms(Tres tres);

    /** Every weight, so that callers can find a common denominator. */
    Stream<BigFraction> values();

    /** Empty if it adds nothing. Memory is in MiB, and shown in GiB. */
    private static Stream<String> term(String tres, long count, BigFraction weight) {
        if (count == 0 || weight.signum() == 0) {
            return Stream.empty();
        }
        return Stream.of(
                tres.equals(Tres.MEMORY)
                        ? Values.text(BigFraction.of(count, 1024L)) + " GiB × " + Values.text(weight.multiply(1024))
                        : count + " " + tres.replaceFirst("^gres/", "") + " × " + Values.text(weight));
    }

    private static String sum(Stream<String> terms) {
        return terms.reduce((left, right) -> left + " + " + right).orElse("0");
    }

    /** How PriorityFlags has a job's terms put together: of those that compete only the greatest counts. */
    enum Combination {
        SUM,
        MAX_TRES,
        MAX_TRES_GRES;

        static Combination of(Set<String> flags) {
            return Stream.of(MAX_TRES_GRES, MAX_TRES)
                    .filter(one -> flags.contains(one.name()))
                    .findFirst()
                    .orElse(SUM);
        }

        boolean competes(String tres) {
            return this != SUM
                    && (Set.of(Tres.CPU, Tres.MEMORY, Tres.NODE).contains(tres)
                            || (this == MAX_TRES && tres.startsWith("gres/")));
        }
    }

    /** A partition's TRESBillingWeights, put together as Slurm does: a typed GPU pays its own weight and gres/gpu's. */
    record Slurm(SortedMap<String, BigFraction> byTres, Combination combination) implements Weights {
        private static final Pattern WEIGHT =
                Pattern.compile("([^=]+)=((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,2})?)([KMGTPkmgtp]?)[iIbB]*");

        private static final Comparator<String> IN_SLURMS_ORDER = Comparator.comparing(name -> name.contains("/"));

        /** With no weights, a CPU counts 1. Empty if the text cannot be read: what Slurm recorded then counts. */
        static Optional<Slurm> parse(String text, Combination combination) {
            SortedMap<String, BigFraction> byTres = new TreeMap<>();
            for (String item : (text.isBlank() ? "cpu=1" : text).split(",")) {
                Matcher weight = WEIGHT.matcher(item.strip());
                if (!weight.matches()) {
                    return Optional.empty();
                }
                String name = weight.group(1).toLowerCase(Locale.ROOT);
                byTres.put(
                        name,
                        Values.exact(new BigDecimal(weight.group(2)))
                                .divide(Values.exact(Tres.unit(name, weight.group(3)))));
            }
            return Optional.of(new Slurm(byTres, combination));
        }

        @Override
        public BigFraction hourlyRate(Tres tres) {
            BigFraction greatest = BigFraction.ZERO;
            BigFraction sum = BigFraction.ZERO;
            for (Map.Entry<String, BigFraction> weight : byTres.entrySet()) {
                BigFraction term = weight.getValue().multiply(tres.count(weight.getKey()));
                if (!combination.competes(weight.getKey())) {
                    sum = sum.add(term);
                } else if (term.compareTo(greatest) > 0) {
                    greatest = term;
                }
            }
            return sum.add(greatest);
        }

        @Override
        public String terms(Tres tres) {
            Map<Boolean, List<String>> byCompeting = byTres.entrySet().stream()
                    .collect(Collectors.partitioningBy(
                            weight -> combination.competes(weight.getKey()),
                            Collectors.flatMapping(
                                    weight -> term(weight.getKey(), tres.count(weight.getKey()), weight.getValue()),
                                    Collectors.toList())));
            List<String> competing = requireNonNull(byCompeting.get(true));
            return sum(Stream.concat(
                    competing.isEmpty() ? Stream.empty() : Stream.of("max(" + String.join(", ", competing) + ")"),
                    requireNonNull(byCompeting.get(false)).stream()));
        }

        /** The billing= that Slurm records. It truncates a sum of doubles, so an exact 57 can come out as 56. */
        long recorded(Tres tres) {
            double greatest = 0;
            double sum = 0;
            for (String name : byTres.keySet().stream().sorted(IN_SLURMS_ORDER).toList()) {
                double term = requireNonNull(byTres.get(name)).doubleValue() * (double) tres.count(name);
                greatest = combination.competes(name) ? Math.max(greatest, term) : greatest;
                sum += combination.competes(name) ? 0 : term;
            }
            return (long) (sum + greatest);
        }

        @Override
        public Stream<BigFraction> values() {
            return byTres.values().stream();
        }
    }

    /** A line of the site's rate card. */
    record Card(Site.Rates rates) implements Weights {
        @Override
        public BigFraction hourlyRate(Tres tres) {
            BigFraction rate = rates.cpu()
                    .multiply(tres.cpus())
                    .add(perMib().multiply(tres.count(Tres.MEMORY)))
                    .add(rates.node().multiply(tres.count(Tres.NODE)));
            for (Map.Entry<String, Long> gpus : tres.gpusByType().entrySet()) {
                rate = rate.add(perGpu(gpus.getKey()).multiply(gpus.getValue()));
            }
            return rate;
        }

        @Override
        public Stream<BigFraction> values() {
            return Stream.concat(
                    Stream.of(rates.cpu(), perMib(), rates.node(), rates.gpu()), rates.gpuTypes().values().stream());
        }

        @Override
        public String terms(Tres tres) {
            return sum(Stream.concat(
                            Stream.of(
                                    term(Tres.CPU, tres.cpus(), rates.cpu()),
                                    term(Tres.MEMORY, tres.count(Tres.MEMORY), perMib()),
                                    term(Tres.NODE, tres.count(Tres.NODE), rates.node())),
                            tres.gpusByType().entrySet().stream()
                                    .map(gpus -> term(
                                            gpus.getKey().equals(Tres.UNTYPED)
                                                    ? Tres.GPU
                                                    : Tres.TYPED_GPU + gpus.getKey(),
                                            gpus.getValue(),
                                            perGpu(gpus.getKey()))))
                    .flatMap(terms -> terms));
        }

        private BigFraction perMib() {
            return rates.memGib().divide(1024);
        }

        private BigFraction perGpu(String type) {
            return rates.gpuTypes().entrySet().stream()
                    .filter(rate -> rate.getKey().equalsIgnoreCase(type))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(rates.gpu());
        }
    }
}
