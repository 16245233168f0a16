package io.sluice.agent;

import io.sluice.contracts.Samples;
import io.sluice.formats.node.Exporters;
import io.sluice.formats.node.NvidiaSmi;
import io.sluice.formats.node.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The agent's command. */
public final class Agent {
    private static final String USAGE = """
        usage: java -jar sluice-agent.jar run SETTINGS     sample this node, and post to Sluice
               java -jar sluice-agent.jar check SETTINGS   print one sample, and try the address and credential
               java -jar sluice-agent.jar read FILE        print the GPUs in saved output of nvidia-smi or dcgm-exporter""";

    private Agent() {}

    public static void main(String[] arguments) throws InterruptedException {
        try {
            switch (arguments.length == 2 ? arguments[0] : "") {
                case "run" -> run(Settings.read(Path.of(arguments[1])));
                case "check" -> check(Settings.read(Path.of(arguments[1])));
                case "read" -> read(Files.readString(Path.of(arguments[1])));
                default -> {
                    System.err.println(USAGE);
                    System.exit(2);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            System.err.println("sluice-agent: " + Troubles.cause(e));
            System.exit(1);
        }
    }

    private static void run(Settings settings) throws IOException, InterruptedException {
        Gateway gateway = new Gateway(settings);
        OwnClock clock = new OwnClock();
        Courier courier = new Courier(
                gateway, new Spool(settings.state().resolve("spool"), settings.spoolBytes()), clock, settings.node());
        Runtime.getRuntime().addShutdownHook(new Thread(courier::putAside));
        inBackground("posting", Duration.ZERO, courier::deliver);
        StorageReports storage = new StorageReports(settings, gateway);
        settings.listings()
                .forEach((name, command) ->
                        inBackground("listing " + name, settings.listingPause(), () -> storage.list(name, command)));
        settings.scans()
                .forEach((name, scan) ->
                        inBackground("scanning " + name, Duration.ofMinutes(10), () -> storage.scanIfDue(name, scan)));

        NodeReader node = new NodeReader(settings, Path.of("/"));
        Sampler sampler = new Sampler(settings.interval());
        Troubles troubles = new Troubles("sampling");
        long interval = settings.interval().toNanos();
        while (true) {
            long at = clock.now();
            Sampler.Readings readings = node.read();
            troubles.tell(String.join("; ", readings.faults()));
            courier.take(sampler.next(at, readings));
            TimeUnit.NANOSECONDS.sleep(interval - clock.nanos() % interval);
        }
    }

    private static void check(Settings settings) throws IOException, InterruptedException {
        NodeReader node = new NodeReader(settings, Path.of("/"));
        Sampler sampler = new Sampler(settings.interval());
        OwnClock clock = new OwnClock();
        sampler.next(clock.now(), node.read());
        Thread.sleep(1000);
        print(sampler.next(clock.now(), node.read()));
        Samples.Receipt receipt =
                new Gateway(settings).post(new Samples.Batch(settings.node(), clock.now(), List.of()));
        System.out.println("Sluice takes the samples of " + settings.node() + ". Its clock is "
                + (receipt.now() - clock.now()) + " s ahead of this node's.");
    }

    private static void read(String text) throws IOException {
        print(text.contains("DCGM_FI_") ? Exporters.gpus(text) : NvidiaSmi.gpus(text));
    }

    private static void print(Object value) throws IOException {
        System.out.println(Gateway.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    /** Work that has failed is tried again within five minutes. */
    private static void inBackground(String name, Duration pause, Work work) {
        Thread.ofPlatform().name(name).daemon().start(() -> {
            Troubles troubles = new Troubles(name);
            try {
                while (true) {
                    String trouble = "";
                    try {
                        work.run();
                    } catch (IOException | RuntimeException e) {
                        trouble = Troubles.cause(e);
                    }
                    troubles.tell(trouble);
                    Thread.sleep(trouble.isEmpty() ? pause.toMillis() : Math.min(pause.toMillis(), 300_000));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
