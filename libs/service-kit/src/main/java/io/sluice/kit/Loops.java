package io.sluice.kit;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Background work that outlasts failures. A failure is logged when it begins or changes, not at every attempt. */
@Singleton
public class Loops {
    private static final Logger LOG = Logger.getLogger(Loops.class);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(5);

    private volatile boolean stopping;

    /** One pass of a loop. */
    public interface Pass {
        void run() throws IOException, InterruptedException;
    }

    /** A running loop. */
    public static final class Loop {
        private final Semaphore wakeUps = new Semaphore(0);
        private volatile @Nullable String failure;

        /** Cuts the current or next pause short. */
        public void wake() {
            wakeUps.release();
        }

        /** Why the last pass failed, if it did. */
        public Optional<String> failure() {
            return Optional.ofNullable(failure);
        }
    }

    /** Runs passes on a thread of their own, with a pause after each, until the service stops. */
    public Loop start(String name, Duration pause, Pass pass) {
        return start(name, pause, Duration.ofSeconds(1), pass);
    }

    /** After a failure it waits a second more, and twice as long after each further one, up to the longest back-off. */
    public Loop start(String name, Duration pause, Duration longestBackOff, Pass pass) {
        Loop loop = new Loop();
        Thread.ofPlatform().name(name).daemon().start(() -> repeat(name, pause, longestBackOff, pass, loop));
        return loop;
    }

    /** Repeats the work, with back-off, for as long as its failures are outages and the service runs. */
    public void persist(String name, Predicate<RuntimeException> isOutage, Runnable work) {
        String failure = null;
        for (long waitMillis = 100; ; waitMillis = Math.min(2 * waitMillis, LONGEST_BACK_OFF.toMillis())) {
            try {
                work.run();
                logRecovery(name, failure);
                return;
            } catch (RuntimeException e) {
                if (stopping || !isOutage.test(e)) {
                    throw e;
                }
                failure = logFailure(name, failure, e);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(waitMillis));
        }
    }

    public boolean isStopping() {
        return stopping;
    }

    void stop(@Observes @Priority(1) ShutdownEvent event) {
        stopping = true;
    }

    private void repeat(String name, Duration pause, Duration longestBackOff, Pass pass, Loop loop) {
        long backOffMillis = 0;
        try {
            while (!stopping) {
                try {
                    pass.run();
                    logRecovery(name, loop.failure);
                    loop.failure = null;
                    backOffMillis = 0;
                } catch (IOException | RuntimeException e) {
                    loop.failure = logFailure(name, loop.failure, e);
                    backOffMillis = Math.min(Math.max(1000, 2 * backOffMillis), longestBackOff.toMillis());
                    Thread.sleep(backOffMillis);
                }
                if (loop.wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    loop.wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String logFailure(String name, @Nullable String previous, Exception e) {
        String failure = requireNonNullElse(e.getMessage(), e.toString());
        if (!stopping && !failure.equals(previous)) {
            LOG.warnf("%s failed and will try again: %s", name, failure);
            LOG.debug(name, e);
        }
        return failure;
    }

    private static void logRecovery(String name, @Nullable String failure) {
        if (failure != null) {
            LOG.infof("%s works again", name);
        }
    }
}
