package io.sluice.formats.node;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.NodeSample;
import io.sluice.formats.text.Header;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The long report of nvidia-smi -q, as XML or as text. Both are one tree, whose names differ a little. */
final class NvidiaReport {
    private static final int MAX_DEPTH = 20;

    /** In the order of NVML's bits. */
    private static final List<String> THROTTLING = List.of(
            "idle",
            "applicationsclockssetting",
            "swpowercap",
            "hwslowdown",
            "syncboost",
            "swthermalslowdown",
            "hwthermalslowdown",
            "hwpowerbrakeslowdown",
            "displayclocks?setting");

    /** Its name is as {@link Header#key} gives it. */
    private static final class Element {
        final String name;
        final List<Element> children = new ArrayList<>();
        String text = "";

        Element(String name) {
            this.name = Header.key(name);
        }

        /** Each step is a pattern for a name. */
        Stream<Element> all(String... path) {
            Stream<Element> found = Stream.of(this);
            for (String step : path) {
                Pattern pattern = Pattern.compile(step);
                found = found.flatMap(one -> one.children.stream())
                        .filter(child -> pattern.matcher(child.name).matches());
            }
            return found;
        }

        Stream<Element> withAllBelow() {
            return Stream.concat(Stream.of(this), children.stream().flatMap(Element::withAllBelow));
        }

        String text(String... path) {
            return all(path).map(one -> one.text.strip()).findFirst().orElse("");
        }
    }

    private NvidiaReport() {}

    static List<NodeSample.Gpu> ofXml(String xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        List<Element> open = new ArrayList<>(List.of(new Element("")));
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(xml.strip()));
            while (reader.hasNext()) {
                switch (reader.next()) {
                    case XMLStreamConstants.START_ELEMENT -> enter(open, reader.getLocalName());
                    case XMLStreamConstants.CHARACTERS -> open.getLast().text = reader.getText();
                    case XMLStreamConstants.END_ELEMENT -> open.removeLast();
                    default -> {}
                }
            }
        } catch (XMLStreamException e) {
            throw new IllegalArgumentException("nvidia-smi's XML is cut off or damaged", e);
        }
        return gpus(open.get(0).all("nvidiasmilog", "gpu").toList());
    }

    static List<NodeSample.Gpu> ofText(String text) {
        List<Element> open = new ArrayList<>(List.of(new Element("")));

        for (String line : text.lines().filter(one -> !one.isBlank()).toList()) {
            int depth = (line.length() - line.stripLeading().length()) / 4;
            String[] parts = line.strip().split(" : ", 2);
            open.subList(Math.min(open.size(), depth + 1), open.size()).clear();
            enter(open, depth == 0 && line.startsWith("GPU ") ? "gpu" : parts[0]).text =
                    parts.length == 1 ? "" : parts[1];
        }
        return gpus(open.get(0).all("gpu").toList());
    }

    private static Element enter(List<Element> open, String name) {
        if (open.size() > MAX_DEPTH) {
            throw new IllegalArgumentException("nvidia-smi's report is limited to " + MAX_DEPTH + " levels");
        }
        Element element = new Element(name);
        open.getLast().children.add(element);
        open.add(element);
        return element;
    }

    private static List<NodeSample.Gpu> gpus(List<Element> cards) {
        List<NodeSample.Gpu> gpus = new ArrayList<>();
        for (int index = 0; index < cards.size(); index++) {
            Element card = cards.get(index);
            String model = card.text("productname");
            gpus.add(new NodeSample.Gpu(
                    index, null, card.text("(gpu)?uuid"), model, null, state(card), tasks(card, null)));
            Map<Long, Element> slices = new LinkedHashMap<>();
            // The compute instances of one slice share its memory.
            card.all("migdevices", "migdevice")
                    .forEach(slice -> slices.putIfAbsent(
                            requireNonNullElse(NvidiaSmi.whole(slice.text("gpuinstanceid")), 0L), slice));
            for (Map.Entry<Long, Element> slice : slices.entrySet()) {
                gpus.add(new NodeSample.Gpu(
                        index, slice.getKey(), "", model, null, state(slice.getValue()), tasks(card, slice.getKey())));
            }
        }
        return gpus;
    }

    private static NodeSample.GpuState state(Element gpu) {
        return new NodeSample.GpuState(
                NvidiaSmi.real(gpu.text("utilization", "gpu(util)?")),
                NvidiaSmi.whole(gpu.text("fbmemoryusage", "used")),
                NvidiaSmi.whole(gpu.text("fbmemoryusage", "total")),
                gpu.all("(gpu)?powerreadings", "(average|instant(aneous)?)?powerdraw")
                        .flatMap(draw -> Stream.ofNullable(NvidiaSmi.real(draw.text)))
                        .findFirst()
                        .orElse(null),
                NvidiaSmi.real(gpu.text("temperature", "gpu(current)?temp")),
                NvidiaSmi.real(gpu.text("fanspeed")),
                gpu.all("clocks(event|throttle)reasons")
                        .flatMap(Element::withAllBelow)
                        .filter(reason -> reason.text.endsWith("Active"))
                        .map(NvidiaReport::bit)
                        .reduce(Long::sum)
                        .orElse(null),
                Stream.concat(
                                gpu.all("eccerrors", "volatile", ".*uncorrectable.*"),
                                gpu.all("eccerrors", "volatile", "doublebit", "total"))
                        .flatMap(count -> Stream.ofNullable(NvidiaSmi.whole(count.text)))
                        .reduce(Long::sum)
                        .orElse(null));
    }

    private static long bit(Element reason) {
        return IntStream.range(0, THROTTLING.size())
                .filter(bit -> reason.text.equals("Active") && reason.name.matches(".*" + THROTTLING.get(bit)))
                .mapToLong(bit -> 1L << bit)
                .sum();
    }

    /** Those that compute. In the text, the id of a slice stands before its process. */
    private static List<NodeSample.Task> tasks(Element card, @Nullable Long slice) {
        List<NodeSample.Task> tasks = new ArrayList<>();
        String instance = "";
        for (Element entry : card.all("processes", ".*").toList()) {
            instance = entry.name.equals("gpuinstanceid")
                    ? entry.text
                    : entry.name.equals("processinfo") ? entry.text("gpuinstanceid") : instance;
            Long pid = NvidiaSmi.whole(entry.name.equals("processid") ? entry.text : entry.text("pid"));
            if (pid != null && !entry.text("type").equals("G") && Objects.equals(slice, NvidiaSmi.whole(instance))) {
                tasks.add(NvidiaSmi.task(pid, entry.text("(process)?name"), entry.text("used(gpu)?memory")));
            }
        }
        return tasks;
    }
}
