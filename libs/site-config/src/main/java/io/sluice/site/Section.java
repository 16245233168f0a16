package io.sluice.site;

import static java.util.Objects.requireNonNull;

import io.sluice.site.Values.Kind;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** One YAML mapping, read key by key. Errors carry the line and never the value, which may be a secret. */
public final class Section {
    private final Path file;
    private final String title;
    private final @Nullable Node node;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

    Section(Path file, String title, @Nullable Node node) {
        this.file = file;
        this.title = title;
        this.node = node;
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                    throw error(entry.getKeyNode(), "a key must be plain text");
                }
                if (entries.put(key.getValue(), entry) != null) {
                    throw error(key, "'" + key.getValue() + "' is set twice");
                }
            }
        } else if (node != null && !node.getTag().equals(Tag.NULL)) {
            throw error(node, title + " must hold 'key: value' lines");
        }
    }

    /** Reads a whole text, which errors name as this file. Throws {@link SiteException} with the cause, as do all others. */
    public static Section read(Path file, Reader text) {
        try {
            return new Section(file, "the file", new Yaml().compose(text));
        } catch (MarkedYAMLException e) {
            throw new SiteException(file + ":" + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem());
        } catch (YAMLException e) {
            throw new SiteException(file + ": cannot be read as YAML in UTF-8 (" + e.getMessage() + ")");
        }
    }

    /** What {@link #read} takes. */
    public String toYaml() {
        StringWriter text = new StringWriter();
        if (node != null) {
            new Yaml().serialize(node, text);
        }
        return text.toString();
    }

    /** Refuses every key but these. */
    public Section only(String... keys) {
        entries.forEach((key, entry) -> {
            if (!List.of(keys).contains(key)) {
                throw error(
                        entry.getKeyNode(),
                        "unknown key '" + key + "' in " + title + "; the keys are " + String.join(", ", keys));
            }
        });
        return this;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public boolean has(String key) {
        return entries.containsKey(key);
    }

    public <T> T get(String key, Kind<T> kind) {
        Node value = valueOf(key);
        if (value == null) {
            throw error(title + " needs '" + key + "'");
        }
        return read(value, "'" + key + "' must be " + kind.expected(), kind);
    }

    /** A list of plain values; empty if the key is absent. */
    public <T> List<T> values(String key, Kind<T> kind) {
        Node value = valueOf(key);
        String wrong = "each of '" + key + "' must be " + kind.expected();
        return (value instanceof SequenceNode list ? list.getValue().stream() : Stream.ofNullable(value))
                .map(item -> read(item, wrong, kind))
                .toList();
    }

    private <T> T read(Node value, String wrong, Kind<T> kind) {
        if (!(value instanceof ScalarNode scalar) || scalar.getValue().isBlank()) {
            throw error(value, wrong);
        }
        try {
            return kind.parser().apply(scalar.getValue().strip());
        } catch (RuntimeException e) {
            throw error(value, wrong);
        }
    }

    public <T> T get(String key, Kind<T> kind, T fallback) {
        return has(key) ? get(key, kind) : fallback;
    }

    /** A path, taken from the folder of the site's file unless it is absolute. */
    Path path(String key) {
        return get(key, new Kind<>("the path of a file", file.toAbsolutePath()::resolveSibling));
    }

    @Nullable
    Path optionalPath(String key) {
        return has(key) ? path(key) : null;
    }

    /** The folder of the site's file. */
    Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Whether the key has one plain value, in place of a mapping. */
    public boolean isSwitch(String key) {
        return valueOf(key) instanceof ScalarNode value && !value.getTag().equals(Tag.NULL);
    }

    /** A mapping with no keys, in place of a key's plain value. */
    public Section blank(String key) {
        Node at = requireNonNull(valueOf(key));
        return new Section(
                file,
                "'" + key + "'",
                new ScalarNode(Tag.NULL, "", at.getStartMark(), at.getEndMark(), DumperOptions.ScalarStyle.PLAIN));
    }

    public boolean isList(String key) {
        return valueOf(key) instanceof SequenceNode;
    }

    /** The mapping under a key; empty if the key is absent. */
    public Section section(String key) {
        return new Section(file, "'" + key + "'", valueOf(key));
    }

    <T> @Nullable T optional(String key, Function<Section, T> reader) {
        return has(key) ? reader.apply(section(key)) : null;
    }

    public List<Section> list(String key) {
        Node value = valueOf(key);
        if (value == null || value.getTag().equals(Tag.NULL)) {
            return List.of();
        }
        if (!(value instanceof SequenceNode sequence)) {
            throw error(value, "'" + key + "' must be a list whose entries start with '- '");
        }
        return sequence.getValue().stream()
                .map(item -> new Section(file, "this entry of '" + key + "'", item))
                .toList();
    }

    /** Reads a mapping whose keys the site chooses. */
    <T> SortedMap<String, T> byName(BiFunction<Section, String, T> reader) {
        SortedMap<String, T> values = new TreeMap<>();
        entries.keySet().forEach(key -> values.put(key, reader.apply(this, key)));
        return values;
    }

    public SiteException error(String cause) {
        return error(node, cause);
    }

    private SiteException error(@Nullable Node at, String cause) {
        return new SiteException(
                file + ":" + (at == null ? 1 : at.getStartMark().getLine() + 1) + ": " + cause);
    }

    private @Nullable Node valueOf(String key) {
        NodeTuple entry = entries.get(key);
        return entry == null ? null : entry.getValueNode();
    }
}
