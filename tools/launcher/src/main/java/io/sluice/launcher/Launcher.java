package io.sluice.launcher;

import io.sluice.site.Site;
import io.sluice.site.SiteFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings Sluice up on one data folder and keeps it up. The process that calls {@link #start()} owns the folder until
 * it exits, and stops every child when it does.
 */
public final class Launcher {
    /**
     * What to start.
     *
     * @param siteFile null for the defaults
     * @param split whether each service gets a JVM of its own
     */
    public record Plan(DataFolder data, @Nullable Path siteFile, Ports ports, boolean split) {}

    private interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    private final Installation installation;
    private final Plan plan;
    private final Site site;
    private final Children children;
    private final Services services;
    private final Processes processes;

    /** Throws {@link SiteException} if the site's file is wrong. */
    public Launcher(Installation installation, Plan plan) {
        this.installation = installation;
        this.plan = plan;
        this.site = plan.siteFile() == null ? SiteFile.defaults() : SiteFile.read(plan.siteFile());
        this.children = new Children(plan.data());
        this.services = new Services(installation, children, plan.ports(), plan.split());
        this.processes = new Processes(plan.data());
    }

    /** Returns when the API takes requests. */
    public Running start() throws IOException, InterruptedException {
        FileLock lock = takeFolder();
        Running.erase(plan.data());
        processes.stopChildren(); // of a launcher that was killed
        requireFreePorts();
        processes.record(Processes.LAUNCHER, ProcessHandle.current());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(lock)));

        Map<String, String> ofOutside = outsideSettings();
        Site.Servers own = site.servers();
        Future<Site.Kafka> kafka = meanwhile(
                () -> own.kafka() != null ? own.kafka() : EmbeddedKafka.start(installation, children, plan.ports()));
        Site.Postgresql database = own.postgresql() != null
                ? own.postgresql()
                : EmbeddedPostgresql.start(installation, children, plan.ports());
        Site.Keycloak keycloak =
                own.keycloak() != null ? own.keycloak() : EmbeddedKeycloak.settings(plan.data(), plan.ports());
        // Both threads below need these, and only one may generate them.
        for (String client : List.of(Realm.OPERATOR, Realm.SERVICE, Realm.GATEWAY, Realm.DASHBOARD)) {
            plan.data().secretFile(client);
        }
        URI logins = own.keycloak() == null && site.outside() != null
                ? site.outside().url()
                : keycloak.url();
        Future<Realm> realm = meanwhile(() -> {
            if (own.keycloak() == null) {
                EmbeddedKeycloak.start(installation, children, plan.ports(), database, logins);
            }
            Realm.ensure(keycloak, plan.data());
            Realm ensured = Realm.of(keycloak, logins);
            ensured.admitDashboard(origin(), plan.data());
            return ensured;
        });
        services.start(plan.siteFile(), result(kafka), database, keycloak, ofOutside);
        services.awaitReady();
        Running running = new Running(Ports.http(plan.ports().api()), result(realm));
        children.requireOpen(); // Keycloak finishes starting before it heeds a signal
        running.note(plan.data());
        return running;
    }

    /** Never returns. Tells of each child that died and was started again. */
    public void supervise(Consumer<String> news) throws IOException, InterruptedException {
        while (true) {
            Thread.sleep(2000);
            for (String name : children.restartDead()) {
                news.accept(name + " had stopped and was started again; see "
                        + plan.data().log(name));
            }
        }
    }

    /** Starts another process, which is to call {@link #start()}, and returns when that has. */
    public Running startDetached(List<String> arguments) throws IOException, InterruptedException {
        takeFolder().channel().close();
        Path log = plan.data().log(Processes.LAUNCHER);
        Files.deleteIfExists(log);
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                "-Xms8m",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dsluice.home=" + installation.home(),
                "-jar",
                System.getProperty("java.class.path")));
        command.addAll(arguments);
        Process launcher = Children.detached(command, log).start();
        Thread onInterrupt = new Thread(() -> {
            launcher.destroy();
            launcher.onExit().join();
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        while (!launcher.waitFor(100, TimeUnit.MILLISECONDS)) {
            Optional<Running> running = Running.in(plan.data());
            if (running.isPresent()) {
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
                return running.get();
            }
        }
        String said = Files.readString(log).strip().replaceFirst("^sluice: ", "");
        throw new Failure(said.isEmpty() ? "it was stopped while it started" : said);
    }

    /** Where browsers find the dashboard, spelt as they spell it. */
    private URI origin() {
        Site.Outside outside = site.outside();
        URI address = outside == null ? Ports.http(plan.ports().api()) : outside.url();
        return URI.create(
                address.toString().toLowerCase(Locale.ROOT).replaceFirst("^(https:.*):443$|^(http:.*):80$", "$1$2"));
    }

    private Map<String, String> outsideSettings() throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>();
        Site.Outside outside = site.outside();
        if (outside != null) {
            OutsideCertificate files = OutsideCertificate.ensure(outside, children);
            settings.put("SLUICE_OUTSIDE_CERTIFICATE", files.certificate().toString());
            settings.put("SLUICE_OUTSIDE_KEY", files.key().toString());
            if (site.servers().keycloak() == null) {
                settings.put("SLUICE_KEYCLOAK_OUTSIDE", outside.url().toString());
            }
        }
        return settings;
    }

    private FileLock takeFolder() throws IOException {
        plan.data().create();
        FileChannel file = FileChannel.open(
                plan.data().root().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = file.tryLock();
        if (lock == null) {
            file.close();
            throw new Failure("Sluice is already "
                    + Running.in(plan.data())
                            .map(running -> "up at " + running.api())
                            .orElse("starting") + " on " + plan.data().root() + "; stop it with 'sluice down'");
        }
        return lock;
    }

    private void requireFreePorts() {
        services.processes()
                .forEach((name, port) ->
                        Ports.requireFree(port, port == plan.ports().api() ? "the API" : name));
        if (site.servers().keycloak() == null) {
            Ports.requireFree(plan.ports().keycloak(), "Keycloak");
        }
        if (site.outside() != null) {
            Ports.requireFree(
                    new InetSocketAddress(
                            site.outside().listen(), site.outside().port()),
                    "the outside address",
                    "see 'outside' in the site's file");
        }
        if (site.servers().kafka() == null) {
            Ports.requireFree(plan.ports().kafka(), "Kafka");
            Ports.requireFree(plan.ports().kafkaController(), "Kafka's controller");
        }
        if (site.servers().postgresql() == null) {
            Ports.requireFree(plan.ports().postgresql(), "PostgreSQL");
        }
    }

    private void stop(FileLock lock) {
        try {
            Running.erase(plan.data());
            children.close();
            processes.erase(Processes.LAUNCHER);
            lock.release();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Future<T> meanwhile(Step<T> step) {
        FutureTask<T> task = new FutureTask<>(step::run);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }

    private static <T> T result(Future<T> step) throws InterruptedException {
        try {
            return step.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Failure failure ? failure : new Failure(String.valueOf(e.getMessage()), e);
        }
    }
}
