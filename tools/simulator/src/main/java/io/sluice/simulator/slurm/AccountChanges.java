package io.sluice.simulator.slurm;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Change;
import io.sluice.simulator.cluster.Accounting;

/** {@code sacctmgr add} and {@code modify}, for the kinds of change that the demo's site allows. */
final class AccountChanges {
    private AccountChanges() {}

    static String make(Accounting accounting, Words words) {
        boolean ofUsers = words.has("user");
        for (String name : words.value("name").split(",", -1)) {
            String account = ofUsers ? words.value("account") : name;
            String user = ofUsers ? name : "";
            AccountBook book = accounting.book;
            if (words.has("add")) {
                book.ensure(
                        ofUsers ? Change.Kind.ADD_USER : Change.Kind.ADD_ACCOUNT, account, user, words.value("parent"));
                continue;
            }
            String[] setting = words.after("set").split("=", 2);
            switch (setting[0]) {
                case "parent" -> book.ensure(Change.Kind.MOVE_ACCOUNT, account, user, setting[1]);
                case "fairshare" -> book.ensure(Change.Kind.SET_SHARES, account, user, setting[1]);
                case "defaultaccount" -> book.ensure(Change.Kind.SET_DEFAULT_ACCOUNT, setting[1], user, setting[1]);
                case "grpjobs" -> accounting.limitJobs(account, Long.parseLong(setting[1]));
                default -> throw words.unknown();
            }
        }
        return "Done\n";
    }
}
