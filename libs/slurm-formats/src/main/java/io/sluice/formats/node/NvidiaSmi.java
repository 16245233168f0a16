package io.sluice.formats.node;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what nvidia-smi prints. Each method throws {@link IllegalArgumentException} with the cause. */
public final class NvidiaSmi {
    /** For --query-gpu. New drivers still take the old name of the reasons for throttling. */
    public static final String GPU_FIELDS =
            "index,uuid,name,utilization.gpu,memory.used,memory.total,power.draw,temperature.gpu,fan.speed,"
                    + "clocks_throttle_reasons.active,ecc.errors.uncorrected.volatile.total,mig.mode.current";

    /** For --query-compute-apps, which leaves out what only draws, such as an X server. */
    public static final String TASK_FIELDS = "gpu_uuid,pid,process_name,used_memory";

    private static final Pattern NUMBER = Pattern.compile("\\[?(\\d{1,19}(?:\\.\\d+)?) ?(?:%|MiB|W|C)?]?");
    private static final Pattern LISTED =
            Pattern.compile("(?m)^(?:GPU (\\d{1,3}): (.*)| +MIG (\\S+) +Device +(\\d{1,3}):) \\(UUID: (\\S+)\\)");
    private static final Pattern IN_TABLE = Pattern.compile(
            "(?m)^\\| +(\\d{1,3}) +(.+?) +(?:On|Off|N/A) +\\|.*\\| +(\\S+) \\|\\R\\| ?(\\S+) +(\\S+) +\\S+ +(\\S+) +/ +\\S+ +\\| +(\\S+) +/ +(\\S+) +\\| +(\\S+) ");

    private NvidiaSmi() {}

    /** From --query-gpu with a header, -q with or without -x, -L, or no option. Slices follow their card. */
    public static List<NodeSample.Gpu> gpus(String output) {
        List<NodeSample.Gpu> gpus = output.contains("<nvidia_smi_log")
                ? NvidiaReport.ofXml(output)
                : output.contains("NVSMI LOG")
                        ? NvidiaReport.ofText(output)
                        : output.contains("| NVIDIA-SMI")
                                ? ofTable(output)
                                : output.startsWith("GPU ") ? ofList(output) : ofQuery(output);
        if (gpus.isEmpty()) {
            throw new IllegalArgumentException("nvidia-smi lists no GPU: "
                    + output.strip().lines().findFirst().orElse(""));
        }
        return gpus;
    }

    /** Whether the answer to --query-gpu has a card that is cut into slices, of which it tells nothing. */
    public static boolean hasSlices(String query) {
        return rows(query).stream().anyMatch(row -> "Enabled".equals(row.get("mig.mode.current")));
    }

    /** The answer to --query-compute-apps, by the card's UUID. */
    public static Map<String, List<NodeSample.Task>> tasks(String output) {
        Map<String, List<NodeSample.Task>> tasks = new HashMap<>();
        for (Map<String, String> row : rows(output)) {
            Long pid = whole(row.get("pid"));
            if (pid != null) {
                tasks.computeIfAbsent(row.getOrDefault("gpu_uuid", ""), uuid -> new ArrayList<>())
                        .add(task(
                                pid,
                                row.getOrDefault("process_name", ""),
                                row.getOrDefault("used_gpu_memory", row.get("used_memory"))));
            }
        }
        return tasks;
    }

    static NodeSample.Task task(long pid, String program, @Nullable String memory) {
        return new NodeSample.Task(
                pid, program.substring(program.lastIndexOf('/') + 1).split(" ")[0], "", null, null, whole(memory));
    }

    /** Null for N/A and every other word. */
    static @Nullable Double real(@Nullable String text) {
        Matcher number = NUMBER.matcher(requireNonNullElse(text, ""));
        return number.matches() ? Double.valueOf(number.group(1)) : null;
    }

    static @Nullable Long whole(@Nullable String text) {
        Double number = real(text);
        return number == null ? null : Math.round(number);
    }

    private static List<NodeSample.Gpu> ofQuery(String output) {
        Map<String, Integer> places = new HashMap<>();
        List<NodeSample.Gpu> gpus = new ArrayList<>();
        for (Map<String, String> row : rows(output)) {
            if (row.containsKey("utilization.gpu") || row.containsKey("memory.used")) {
                String uuid = row.getOrDefault("uuid", "");
                Integer place = places.computeIfAbsent(uuid + row.get("pci.bus_id"), _ -> places.size());
                String reasons = row.getOrDefault(
                        "clocks_event_reasons.active", row.getOrDefault("clocks_throttle_reasons.active", ""));
                gpus.add(new NodeSample.Gpu(
                        requireNonNullElse(whole(row.get("index")), place).intValue(),
                        null,
                        uuid,
                        row.getOrDefault("name", ""),
                        null,
                        new NodeSample.GpuState(
                                real(row.get("utilization.gpu")),
                                whole(row.get("memory.used")),
                                whole(row.get("memory.total")),
                                real(row.get("power.draw")),
                                real(row.get("temperature.gpu")),
                                real(row.get("fan.speed")),
                                reasons.matches("0x0*\\p{XDigit}{1,8}") ? Long.decode(reasons) : null,
                                whole(row.get("ecc.errors.uncorrected.volatile.total"))),
                        List.of()));
            }
        }
        return gpus;
    }

    /** By heading, without its unit. A line that does not fit is a warning, unless a program's name has made it longer. */
    private static List<Map<String, String>> rows(String output) {
        List<String> headings = List.of();
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : output.lines().toList()) {
            List<String> cells = new ArrayList<>(List.of(line.strip().split(" *, *", -1)));
            int name = headings.indexOf("process_name");
            if (name >= 0 && cells.size() > headings.size()) {
                cells.subList(name + 1, name + 1 + cells.size() - headings.size())
                        .clear();
            }
            if (headings.isEmpty() && line.matches(".*(uuid|utilization\\.gpu|memory\\.used).*")) {
                headings = cells.stream()
                        .map(cell -> cell.replaceFirst(" *\\[.*", ""))
                        .toList();
            } else if (cells.size() == headings.size()) {
                Map<String, String> row = new HashMap<>();
                for (int i = 0; i < cells.size(); i++) {
                    row.put(headings.get(i), cells.get(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Here a slice is known by its place on the card. */
    private static List<NodeSample.Gpu> ofList(String output) {
        NodeSample.GpuState unknown = new NodeSample.GpuState(null, null, null, null, null, null, null, null);
        List<NodeSample.Gpu> gpus = new ArrayList<>();
        int card = 0;
        for (MatchResult line : LISTED.matcher(output).results().toList()) {
            card = line.group(1) == null ? card : Integer.parseInt(line.group(1));
            gpus.add(new NodeSample.Gpu(
                    card,
                    whole(line.group(4)),
                    line.group(5),
                    requireNonNullElse(line.group(2), line.group(3)),
                    null,
                    unknown,
                    List.of()));
        }
        return gpus;
    }

    private static List<NodeSample.Gpu> ofTable(String output) {
        return IN_TABLE.matcher(output)
                .results()
                .map(card -> new NodeSample.Gpu(
                        Integer.parseInt(card.group(1)),
                        null,
                        "",
                        card.group(2),
                        null,
                        new NodeSample.GpuState(
                                real(card.group(9)),
                                whole(card.group(7)),
                                whole(card.group(8)),
                                real(card.group(6)),
                                real(card.group(5)),
                                real(card.group(4)),
                                null,
                                whole(card.group(3))),
                        List.of()))
                .toList();
    }
}
