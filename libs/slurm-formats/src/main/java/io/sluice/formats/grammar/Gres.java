package io.sluice.formats.grammar;

import io.sluice.contracts.Tres;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One generic resource that a node has or a job asks for or holds, such as {@code gpu:a100:4(S:0-1)}, {@code gres/gpu:2},
 * {@code gpu:a100:3(IDX:0,2-3)} or {@code shard:2(2/4,0/4)}.
 *
 * @param type empty if it has none
 * @param indices of the devices in use; for shards and MPS, of those with any share in use
 */
public record Gres(String name, String type, long count, List<Integer> indices) {
    private static final String GPU = "gpu";
    /** How sacct's AllocGRES named GPUs in some versions. */
    private static final String GPU_PLUGIN_ID = "7696487";

    private static final Pattern ITEM = Pattern.compile("(?:gres[:/])?([^,()]+)((?:\\([^()]*\\))*+)");
    private static final Pattern COUNT = Pattern.compile("\\d{1,12}[kmgtp]?");
    private static final Pattern STATED_COUNT = Pattern.compile("\\(cnt:(\\d{1,12})\\)");
    private static final Pattern INDICES = Pattern.compile("\\(idx:([\\d,-]+)\\)");
    private static final Pattern SHARE = Pattern.compile("[(,](\\d+|-)/\\d+");
    private static final Pattern GPU_REQUEST = Pattern.compile("(?i)(?<![a-z_])gpu(?![a-z_]|[:=]0)");
    private static final Pattern MIG_SLICE = Pattern.compile("\\dg\\.\\d+gb");
    private static final int MAX_INDICES = 4096;
    private static final long MAX_GPUS = 1_000_000;

    /** Reads a list. "(null)" and "N/A" are empty. */
    public static List<Gres> parse(String text) {
        String list = text.toLowerCase(Locale.ROOT).replace(":(null)", "").replace("(null)", "");
        List<Gres> items = new ArrayList<>();
        int indices = 0;
        for (Matcher item = ITEM.matcher(list.equals("n/a") ? "" : list); item.find(); ) {
            Gres gres = of(item.group(1), item.group(2));
            indices += gres.indices.size();
            if (indices > MAX_INDICES) {
                throw new IllegalArgumentException("a list of GRES is limited to " + MAX_INDICES + " indices");
            }
            items.add(gres);
        }
        return items;
    }

    /** The GPUs in a list, by type. */
    public static SortedMap<String, Integer> gpus(List<Gres> list) {
        SortedMap<String, Integer> byType = new TreeMap<>();
        long total = 0;
        for (Gres gres : list) {
            if (gres.name.equals(GPU) && gres.count > 0) {
                total += gres.count;
                if (total > MAX_GPUS) {
                    throw new IllegalArgumentException("a list of GRES is limited to " + MAX_GPUS + " GPUs");
                }
                byType.merge(gres.type.isEmpty() ? Tres.UNTYPED : gres.type, (int) gres.count, Integer::sum);
            }
        }
        return byType;
    }

    /** The GPUs in a list, as Slurm would record them if it tracked every type. */
    public static Tres asTres(List<Gres> list) {
        Map<String, Long> counts = new HashMap<>();
        gpus(list).forEach((type, count) -> {
            counts.merge(Tres.GPU, (long) count, Long::sum);
            if (!type.equals(Tres.UNTYPED)) {
                counts.put(Tres.TYPED_GPU + type, (long) count);
            }
        });
        return counts.isEmpty() ? Tres.NONE : Tres.of(counts);
    }

    /** Whether a request such as {@code gres/gpu:2}, {@code cpu=4,gres/gpu=1} or {@code PER_NODE:gpu:8} includes GPUs. */
    public static boolean asksForGpus(String request) {
        return GPU_REQUEST.matcher(request).find();
    }

    /** Whether GPUs of this type are MIG slices, such as 1g.10gb or a100_3g.20gb. */
    public static boolean isSlice(String type) {
        return type.contains("gb") && MIG_SLICE.matcher(type).find();
    }

    /** Whether it is parts of GPUs, which several jobs share. */
    public boolean isShared() {
        return name.equals("shard") || name.equals("mps");
    }

    public Gres times(long nodes) {
        return new Gres(name, type, count * nodes, indices);
    }

    private static Gres of(String head, String details) {
        List<String> parts = new ArrayList<>(List.of(head.strip().split("[:=]", -1)));
        String name = parts.remove(0);
        parts.remove("no_consume");
        List<Integer> indices = indices(details);
        Matcher stated = STATED_COUNT.matcher(details);
        long count = stated.find() ? Counts.whole(stated.group(1)) : details.contains("idx:") ? indices.size() : 1;
        if (!parts.isEmpty() && COUNT.matcher(parts.getLast()).matches()) {
            count = Counts.scaled(parts.removeLast());
        }
        return new Gres(name.equals(GPU_PLUGIN_ID) ? GPU : name, String.join(":", parts), count, indices);
    }

    private static List<Integer> indices(String details) {
        Matcher listed = INDICES.matcher(details);
        if (listed.find()) {
            return HostList.expand("[" + listed.group(1) + "]", MAX_INDICES).stream()
                    .map(Integer::valueOf)
                    .toList();
        }
        List<String> used =
                SHARE.matcher(details).results().map(share -> share.group(1)).toList();
        return IntStream.range(0, used.size())
                .filter(device -> !used.get(device).matches("0|-"))
                .boxed()
                .toList();
    }
}
