package io.sluice.reports.compose;

import io.sluice.kit.api.Problem;

/** The documents that are about a {@link Subject}. */
public enum Kind {
    USAGE(Cadence.YEAR),
    FACILITY(Cadence.YEAR),
    STATEMENT(Cadence.MONTH);

    private final Cadence usual;

    Kind(Cadence usual) {
        this.usual = usual;
    }

    public Cadence usualPeriod() {
        return usual;
    }

    /** Throws a {@link Problem} unless this kind can be about the subject. */
    public void check(Subject subject) {
        if (this != USAGE && !subject.user().isEmpty()) {
            throw Problem.badRequest("only a usage report can be of one 'user'");
        }
        if (this == STATEMENT && subject.account().isEmpty()) {
            throw Problem.badRequest("a statement needs an 'account'");
        }
    }
}
