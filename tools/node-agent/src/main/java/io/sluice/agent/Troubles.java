package io.sluice.agent;

import java.nio.file.FileSystemException;

/** Tells the journal when a kind of work begins to fail, fails otherwise, or works again. */
final class Troubles {
    private final String work;
    private String last = "";

    Troubles(String work) {
        this.work = work;
    }

    /** Empty text says that all is well. */
    void tell(String trouble) {
        if (!trouble.equals(last)) {
            System.err.println(work + (trouble.isEmpty() ? " works again" : ": " + trouble));
        }
        last = trouble;
    }

    static String cause(Throwable failure) {
        return failure instanceof FileSystemException || failure.getMessage() == null
                ? failure.toString()
                : failure.getMessage();
    }
}
