package io.sluice.contracts;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts of Slurm's trackable resources, such as {@code cpu=4,gres/gpu=2,mem=8192M}. Memory is in MiB. A count of
 * zero is the same as none, so equal amounts give equal values whichever source spelled them.
 */
public final class Tres {
    public static final String CPU = "cpu";
    public static final String MEMORY = "mem";
    public static final String NODE = "node";
    public static final String BILLING = "billing";
    public static final String GPU = "gres/gpu";
    public static final String TYPED_GPU = GPU + ":";
    /** The type under which GPUs are counted where Slurm recorded none. */
    public static final String UNTYPED = "untyped";

    public static final Tres NONE = new Tres(new TreeMap<>());

    private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w/:.@+-]{0,127}");
    private static final Pattern ENTRY = Pattern.compile("([^=]+)=(-?\\d{1,20}(?:\\.\\d{1,9})?)([A-Za-z]?)");
    private static final String UNITS = "KMGTP";
    private static final int MAX_TEXT = 4096;
    private static final long MAX_DEVICES = 100_000_000;

    // A cluster has few distinct shapes of job, and every service parses two for each run.
    private static final Map<String, Tres> PARSED = new ConcurrentHashMap<>();
    private static final int MAX_PARSED = 20_000;

    private final SortedMap<String, Long> counts;
    private final String text;
    private final long cpus;
    private final long gpus;
    private final SortedMap<String, Long> gpusByType;
    private final String mainGpuType;

    private Tres(SortedMap<String, Long> counts) {
        this.counts = Collections.unmodifiableSortedMap(counts);
        this.text = counts.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue() + (isMemory(entry.getKey()) ? "M" : ""))
                .collect(Collectors.joining(","));
        this.cpus = count(CPU);
        this.gpusByType = Collections.unmodifiableSortedMap(splitGpus(counts));
        this.gpus = gpusByType.values().stream().mapToLong(Long::longValue).sum();
        this.mainGpuType = gpusByType.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    /** Refuses what {@link #parse} could not read back. */
    public static Tres of(Map<String, Long> counts) {
        SortedMap<String, Long> positive = new TreeMap<>();
        counts.forEach((name, count) -> {
            if (!NAME.matcher(name).matches()) {
                throw new IllegalArgumentException("a TRES needs a name such as cpu or gres/gpu");
            }
            if (count > MAX_DEVICES && (name.equals(CPU) || name.equals(GPU) || name.startsWith(TYPED_GPU))) {
                throw new IllegalArgumentException(name + "=" + count + " is more than any cluster has");
            }
            if (count > 0) {
                positive.put(name.toLowerCase(Locale.ROOT), count);
            }
        });
        Tres tres = new Tres(positive);
        requireShort(tres.text);
        return tres;
    }

    @JsonCreator
    public static Tres parse(String text) {
        Tres known = PARSED.get(text);
        if (known != null) {
            return known;
        }
        Tres parsed = parseAnew(text);
        if (PARSED.size() >= MAX_PARSED) {
            PARSED.clear();
        }
        PARSED.put(text, parsed);
        return parsed;
    }

    /** How many base units (MiB of memory, else single items) the suffix K, M, G, T or P stands for. */
    public static BigDecimal unit(String name, String suffix) {
        if (suffix.isEmpty()) {
            return BigDecimal.ONE;
        }
        int step = UNITS.indexOf(suffix.toUpperCase(Locale.ROOT)) + 1;
        if (step == 0) {
            throw new IllegalArgumentException("'" + suffix + "' is not one of the units K, M, G, T and P");
        }
        return BigDecimal.valueOf(1024).pow(isMemory(name) ? step - 2 : step, MathContext.DECIMAL128);
    }

    public long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    public SortedMap<String, Long> counts() {
        return counts;
    }

    public long cpus() {
        return cpus;
    }

    /** {@code gres/gpu} already includes the typed entries; without it they are summed. */
    public long gpus() {
        return gpus;
    }

    public SortedMap<String, Long> gpusByType() {
        return gpusByType;
    }

    /** The type with the most GPUs, the first by name in a tie; empty without GPUs. */
    public String mainGpuType() {
        return mainGpuType;
    }

    public Tres with(String name, long count) {
        if (count == count(name)) {
            return this;
        }
        Map<String, Long> changed = new HashMap<>(counts);
        changed.put(name, count);
        return of(changed);
    }

    /** With these GPUs in place of its own, if it has none or as many without their types. */
    public Tres withGpus(Tres devices) {
        if (devices.isEmpty() || (gpus > 0 && (gpus != devices.gpus || !gpusByType.containsKey(UNTYPED)))) {
            return this;
        }
        SortedMap<String, Long> both = new TreeMap<>(counts);
        both.keySet().removeIf(name -> name.startsWith(TYPED_GPU));
        both.putAll(devices.counts);
        return new Tres(both);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tres tres && text.equals(tres.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }

    private static void requireShort(String text) {
        if (text.length() > MAX_TEXT) {
            throw new IllegalArgumentException("a TRES list is limited to " + MAX_TEXT + " characters");
        }
    }

    private static Tres parseAnew(String text) {
        requireShort(text);
        Map<String, Long> counts = new HashMap<>();
        for (String item : text.isEmpty() ? new String[0] : text.split(",")) {
            Matcher entry = ENTRY.matcher(item.strip());
            if (!entry.matches()) {
                throw new IllegalArgumentException("not a TRES list such as cpu=4,mem=8G");
            }
            String name = entry.group(1).toLowerCase(Locale.ROOT);

            if (name.equals("energy") && !entry.group(2).matches("\\d{1,18}(\\.\\d+)?")) {
                continue; // unmeasured, which Slurm prints as a signed or unsigned -2
            }
            BigInteger count = new BigDecimal(entry.group(2))
                    .multiply(unit(name, entry.group(3)))
                    .setScale(0, RoundingMode.HALF_UP)
                    .toBigInteger();
            boolean isFraction = entry.group(3).isEmpty() && entry.group(2).contains(".");
            if (count.signum() < 0 || count.bitLength() >= Long.SIZE || isFraction) {
                throw new IllegalArgumentException("the count of " + name + " is not possible");
            }
            if (counts.put(name, count.longValue()) != null) {
                throw new IllegalArgumentException(name + " is listed twice");
            }
        }
        return of(counts);
    }

    private static SortedMap<String, Long> splitGpus(SortedMap<String, Long> counts) {
        SortedMap<String, Long> byType = new TreeMap<>();
        long untyped = counts.getOrDefault(GPU, 0L);
        for (Map.Entry<String, Long> entry : counts.entrySet()) {
            if (entry.getKey().startsWith(TYPED_GPU)) {
                byType.put(entry.getKey().substring(TYPED_GPU.length()), entry.getValue());
                untyped -= entry.getValue();
            }
        }
        if (untyped > 0) {
            byType.merge(UNTYPED, untyped, Long::sum);
        }
        return byType;
    }

    private static boolean isMemory(String name) {
        return name.equals(MEMORY) || name.equals("vmem") || name.startsWith("bb/");
    }
}
