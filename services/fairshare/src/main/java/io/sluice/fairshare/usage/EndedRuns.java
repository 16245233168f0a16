package io.sluice.fairshare.usage;

import java.util.function.Consumer;

/** The usage of runs that had ended by one moment, kept so that later questions need not read them again. Immutable. */
public final class EndedRuns {
    private final Decay decay;
    private final long moment;
    private final Accrual accrual;

    /** None yet. */
    public EndedRuns(Decay decay) {
        this(decay, 0);
    }

    private EndedRuns(Decay decay, long moment) {
        this.decay = decay;
        this.moment = moment;
        this.accrual = new Accrual(decay, moment);
    }

    /** At a moment that is no earlier, with more runs that had ended by then. */
    public EndedRuns and(long later, Consumer<Spans> more) {
        EndedRuns all = new EndedRuns(decay, later);
        all.accrual.continueFrom(accrual);
        more.accept(all.accrual);
        return all;
    }

    public long moment() {
        return moment;
    }

    public Decay decay() {
        return decay;
    }

    /** Their usage at moments from {@link #moment()} on, to which other runs can be added. */
    public Accrual at(long... moments) {
        Accrual later = new Accrual(decay, moments);
        later.continueFrom(accrual);
        return later;
    }
}
