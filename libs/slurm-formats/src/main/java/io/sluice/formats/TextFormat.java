package io.sluice.formats;

import io.sluice.formats.text.Lines;
import java.io.IOException;
import java.util.List;

/** One kind of text that Slurm prints or reads. {@link SlurmFile} lists them all. */
public interface TextFormat {
    /** As people call it. */
    String name();

    /** Whether a file that begins with these lines is of this kind. Blank lines are left out. */
    boolean recognises(List<String> head, SlurmFile.Options options);

    void read(Lines lines, Intake intake) throws IOException;
}
