package io.sluice.simulator.agents;

import io.sluice.contracts.StorageReport;
import io.sluice.simulator.university.Account;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The university's file systems, as ZFS lists them and a scan finds them. They grow for two months around the origin. */
final class Disks {
    static final List<String> LISTED = List.of("home", "projects");
    static final String SCANNED = "scratch";
    private static final long GIB = 1L << 30;
    private static final String OVER_QUOTA = "sim-genomics3";

    private Disks() {}

    static String listing(String filesystem, Origin origin, long at) {
        double days = Math.min(21, (double) (at - origin.second()) / Origin.DAY);
        Stream<Account> accounts = University.CLUSTERS.stream()
                .flatMap(cluster -> cluster.accounts().stream())
                .filter(account -> !account.members().isEmpty());
        Stream<String> rows = filesystem.equals("home")
                ? accounts.flatMap(account -> account.members().stream())
                        .distinct()
                        .map(user -> row("User", user, 100 * GIB, days))
                : accounts.map(account -> row("Group", account.name(), 20_480 * GIB, days));
        return "TYPE\tNAME\tUSED\tQUOTA\tOBJUSED\tOBJQUOTA\n" + rows.collect(Collectors.joining());
    }

    static StorageReport.Scan scan() {
        return new StorageReport.Scan(
                "/scratch",
                60L,
                8_412_907,
                0,
                List.of(
                        finding(StorageReport.Sign.CONDA, University.STUDENT, "/miniconda3", 184_220, 14),
                        finding(StorageReport.Sign.VENV, "sim-language2", "/llm/.venv", 61_480, 7),
                        finding(StorageReport.Sign.OLD_FILES, "sim-climate2", "", 912_004, 3120),
                        finding(StorageReport.Sign.OLD_FILES, OVER_QUOTA, "", 48_311, 870)));
    }

    private static StorageReport.Finding finding(
            StorageReport.Sign sign, String owner, String below, long files, long gib) {
        return new StorageReport.Finding(sign, owner, "/scratch/" + owner + below, files, gib * GIB);
    }

    private static String row(String type, String owner, long quota, double days) {
        SplittableRandom own = new SplittableRandom(owner.hashCode());
        double partAtOrigin = switch (owner) {
            case University.STUDENT -> 0.93;
            case OVER_QUOTA -> 1.01;
            case "imaging" -> 0.86;
            default -> own.nextDouble(0.05, 0.7);
        };
        double part =
                partAtOrigin * (1 + days * own.nextDouble(0.002, 0.007) + 0.004 * Math.sin(days + own.nextInt(7)));
        long used = (long) (quota * Math.min(1.02, part));
        return String.join(
                        "\t",
                        "POSIX " + type,
                        owner,
                        "" + used,
                        "" + quota,
                        "" + used / own.nextInt(300_000, 3_000_000),
                        "none")
                + "\n";
    }
}
