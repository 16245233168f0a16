package io.sluice.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded account trees with few different shares and job sizes, so that ties are common. */
final class RandomTrees {
    private static final List<String> USERS = List.of("asha", "bruno", "chen", "goran");
    private static final List<String> SHARES = List.of("1", "1", "1", "1", "2", "3", "0", "parent", "parent");
    private static final int ACCOUNTS = 6;

    private record Job(String user, String account, int cpus) {}

    private final StringBuilder sheet = new StringBuilder("group,parent,user,shares\n");
    private final List<Job> jobs = new ArrayList<>();

    RandomTrees(long firstSeed, int trees) {
        for (long seed = firstSeed; seed < firstSeed + trees; seed++) {
            grow("t" + seed + "-", new SplittableRandom(seed));
        }
    }

    String sheet() {
        return sheet.toString();
    }

    void submit(Lab lab) {
        jobs.forEach(job -> lab.submit(
                job.user(), 3, "--account=" + job.account(), "--partition=plain", "--cpus-per-task=" + job.cpus()));
    }

    private void grow(String prefix, SplittableRandom random) {
        for (int i = 0; i < ACCOUNTS; i++) {
            sheet.append("%s,%s,,%s\n"
                    .formatted(
                            prefix + i,
                            i == 0 ? "" : prefix + random.nextInt(Math.min(i, 3)),
                            i == 0 ? "1" : SHARES.get(random.nextInt(SHARES.size()))));
            boolean isIdle = random.nextInt(3) == 0;
            for (String user : USERS) {
                if (random.nextBoolean()) {
                    sheet.append("%s,,%s,%s\n".formatted(prefix + i, user, SHARES.get(random.nextInt(SHARES.size()))));
                    if (!isIdle && random.nextInt(4) > 0) {
                        jobs.add(new Job(user, prefix + i, random.nextInt(1, 4)));
                    }
                }
            }
        }
    }
}
