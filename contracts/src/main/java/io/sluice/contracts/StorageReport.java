package io.sluice.contracts;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a quota command or a scan told of one file system. That belongs to no cluster, so one that clusters share counts once.
 *
 * @param at in seconds since 1970
 * @param whole whether it lists every owner of the kinds and filesets that it has, so that others have nothing there
 */
public record StorageReport(
        String filesystem,
        long at,
        List<Holding> holdings,
        boolean whole,
        @Nullable Scan scan) {
    private static final int MAX_NAME = 1024;

    /** Whom usage is counted for. A GPFS fileset is a project. */
    public enum Kind {
        USER,
        GROUP,
        PROJECT,
        DATASET
    }

    /** Bytes or files. A figure that is not told, or a limit that is not set, is null. */
    public record Amount(
            @Nullable Long used,
            @Nullable Long softLimit,
            @Nullable Long hardLimit) {

        /** Quota commands write zero for no limit. */
        public Amount {
            softLimit = softLimit == null || softLimit == 0 ? null : softLimit;
            hardLimit = hardLimit == null || hardLimit == 0 ? null : hardLimit;
        }

        /** The limit to keep to. */
        public @Nullable Long quota() {
            return softLimit == null ? hardLimit : softLimit;
        }
    }

    /**
     * One owner's usage.
     *
     * @param fileset where quotas are kept for each; for a dataset, the one above it; otherwise empty
     * @param bytesBelow what a dataset's snapshots and children take, where its bytes are only its own, against a refquota
     */
    public record Holding(Kind kind, String fileset, String owner, Amount bytes, Amount files, long bytesBelow) {
        public Holding(Kind kind, String fileset, String owner, Amount bytes, Amount files) {
            this(kind, fileset, owner, bytes, files, 0);
        }

        public Holding {
            requireName(owner);
            requireName("/" + fileset);
        }
    }

    /**
     * One walk over a folder, which replaces the one before.
     *
     * @param purgeDays null if no age was looked for
     * @param unreadable how many entries it could not look at
     */
    public record Scan(String path, @Nullable Long purgeDays, long files, long unreadable, List<Finding> findings) {
        public Scan {
            requireName(path);
            if (findings == null || findings.stream().anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("a scan needs a list of findings");
            }
        }
    }

    /** What a scan looks for. */
    public enum Sign {
        OLD_FILES,
        CONDA,
        VENV
    }

    /** An environment, or all of one owner's old files in one folder right under the scanned one. */
    public record Finding(Sign sign, String owner, String path, long files, long bytes) {
        public Finding {
            if (sign == null || path == null || path.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("a finding needs its sign and path");
            }
            requireName(owner);
        }
    }

    public StorageReport {
        requireName(filesystem);
    }

    private static void requireName(@Nullable String name) {
        if (name == null
                || name.isEmpty()
                || name.length() > MAX_NAME
                || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "a name in a storage report has 1 to " + MAX_NAME + " characters, and no control character");
        }
    }
}
