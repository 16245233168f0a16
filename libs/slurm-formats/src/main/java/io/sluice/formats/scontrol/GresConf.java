package io.sluice.formats.scontrol;

import io.sluice.formats.Exports;
import io.sluice.formats.Intake;
import io.sluice.formats.SlurmFile;
import io.sluice.formats.TextFormat;
import io.sluice.formats.text.Lines;
import java.util.List;
import java.util.regex.Pattern;

/** gres.conf, which lies beside slurm.conf and tells no more of the nodes than that does. */
public final class GresConf implements TextFormat {
    private static final Pattern OWN_LINE = Pattern.compile("(?i)\\s*(NodeName=[^#]*\\s)?(Name|AutoDetect)=");

    @Override
    public String name() {
        return "gres.conf";
    }

    @Override
    public boolean recognises(List<String> head, SlurmFile.Options options) {
        return head.stream().anyMatch(line -> OWN_LINE.matcher(line).lookingAt());
    }

    @Override
    public void read(Lines lines, Intake intake) {
        intake.findings()
                .note("Sluice stores nothing of gres.conf; for the nodes' GPUs import slurm.conf, or export: "
                        + Exports.NODES);
    }
}
