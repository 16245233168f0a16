package io.sluice.agent;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Work that can hang in the kernel, where no signal ends it. It gets a thread of its own, and is not begun again while it hangs. */
final class Guarded<T> {
    private final String name;
    private final Duration patience;
    private final ExecutorService thread;
    private @Nullable Future<T> running;

    Guarded(String name, Duration patience) {
        this.name = name;
        this.patience = patience;
        this.thread = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name(name).daemon().factory());
    }

    /** Empty, with the cause among the faults, if it fails or takes too long. */
    Optional<T> get(Callable<T> work, List<String> faults) throws InterruptedException {
        try {
            if (running == null || running.isDone()) {
                running = thread.submit(work);
                return Optional.of(running.get(patience.toMillis(), TimeUnit.MILLISECONDS));
            }
            faults.add(name + " hangs");
        } catch (TimeoutException e) {
            faults.add(name + " hangs");
        } catch (ExecutionException e) {
            faults.add(Troubles.cause(requireNonNullElse(e.getCause(), e)));
        }
        return Optional.empty();
    }
}
