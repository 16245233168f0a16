package io.sluice.kit.projection;

import io.sluice.contracts.RunChanges;
import io.sluice.kit.db.Sql;
import java.util.List;

/**
 * What a service derives from runs and stores. It must be a function of the set of runs and the settings alone, so that
 * applying changes one by one and rebuilding from all runs give the same.
 *
 * @param <S> the settings; their {@code toString} must differ exactly when stored results could
 */
public interface Projection<S> {
    S settings();

    /** Takes back each change's {@code before} and adds its {@code after}. A run occurs at most once. */
    void apply(Sql sql, S settings, List<RunChanges.Change> changes);

    void clear(Sql sql);
}
