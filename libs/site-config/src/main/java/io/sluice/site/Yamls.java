package io.sluice.site;

import java.math.BigDecimal;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Writes YAML with numbers as {@link Values} reads them. */
final class Yamls extends Representer {
    private Yamls(DumperOptions options) {
        super(options);
        representers.put(BigDecimal.class, number -> plain(((BigDecimal) number).toPlainString()));
        representers.put(BigFraction.class, number -> plain(Values.text((BigFraction) number)));
    }

    static String write(Map<String, Object> root) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        return new Yaml(new Yamls(options), options).dump(root);
    }

    private Node plain(String text) {
        return representScalar(new Resolver().resolve(NodeId.scalar, text, true), text);
    }
}
