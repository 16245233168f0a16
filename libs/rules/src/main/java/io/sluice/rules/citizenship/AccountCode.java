package io.sluice.rules.citizenship;

import io.sluice.rules.Finding;
import io.sluice.rules.Names;
import io.sluice.rules.Rule;
import io.sluice.rules.RuleType;
import io.sluice.rules.RunCase;
import io.sluice.rules.Settings;
import io.sluice.rules.Verdict;
import java.util.List;
import java.util.stream.Collectors;

/** A job is charged to an account that is not on the site's list. */
public final class AccountCode implements Rule.OfRun {
    public static final RuleType TYPE = RuleType.of(
            "account-code", "Wrong account code", AccountCode::new, RuleType.Trait.HOUSE, RuleType.Trait.DAILY);

    private static final int CODES_NAMED = 10;

    private final Names valid;
    private final String advice;

    private AccountCode(Settings settings) {
        List<String> codes = settings.list("valid");
        settings.require(!codes.isEmpty(), "account-code needs the 'valid' codes");
        this.valid = new Names(codes);
        this.advice = "#SBATCH --account=CODE  # one of "
                + codes.stream().limit(CODES_NAMED).collect(Collectors.joining(", "))
                + (codes.size() > CODES_NAMED ? " and others" : "");
    }

    @Override
    public Verdict judge(RunCase run) {
        String account = run.run.account();
        if (account.isEmpty()) {
            return new Verdict.Unknown("the job's account");
        }
        return valid.has(account)
                ? Verdict.CLEAR
                : Finding.of("it is charged to " + account + ", which is no valid code", advice);
    }
}
