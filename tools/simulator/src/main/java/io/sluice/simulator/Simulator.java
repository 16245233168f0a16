package io.sluice.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sluice.launcher.DataFolder;
import io.sluice.launcher.Http;
import io.sluice.launcher.Ports;
import io.sluice.simulator.agents.Agents;
import io.sluice.simulator.slurm.SlurmCommands;
import io.sluice.simulator.university.Blueprint;
import io.sluice.simulator.university.Origin;
import io.sluice.simulator.university.University;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The simulated university of one data folder. It answers Slurm's commands and takes chat messages on a port of
 * loopback, under a path that holds a generated secret. It runs until it is closed or the process ends.
 */
public final class Simulator implements AutoCloseable {
    private static final String NAME = "simulator";
    private static final String CHAT = "chat";

    private interface Handler {
        String answer(String body) throws IOException;
    }

    private final DataFolder data;
    private final Origin origin;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<LiveCluster> clusters = new ArrayList<>();

    /** Starts to answer. {@link #install} must have prepared the folder. */
    public Simulator(DataFolder data, int port, InstantSource clock, Consumer<String> chat) throws IOException {
        this.data = data;
        this.origin = origin(data);
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        for (Blueprint blueprint : University.CLUSTERS) {
            LiveCluster cluster =
                    new LiveCluster(blueprint, origin, data.folder(NAME).resolve(blueprint.name() + ".journal"), clock);
            clusters.add(cluster);
            serve(address(data, port, blueprint.name()), body -> cluster.run(List.of(body.split("\n"))));
        }
        serve(address(data, port, CHAT), body -> {
            chat.accept("#hpc-chat  "
                    + Http.JSON.readTree(body).path("text").asText().replace("\n", "\n           "));
            return "";
        });
        server.setExecutor(threads);
        server.start();
    }

    public static Path siteFile(DataFolder data) throws IOException {
        return data.folder(NAME).resolve("site.yaml");
    }

    /** Writes the site's file and the clusters' commands, for a simulator on this port. */
    public static void install(DataFolder data, int port) throws IOException {
        for (Blueprint cluster : University.CLUSTERS) {
            SlurmCommands.install(data.folder(NAME + "/" + cluster.name()), address(data, port, cluster.name()));
        }
        long days = (Instant.now().getEpochSecond() - origin(data).firstSecond()) / Origin.DAY + 2;
        Files.writeString(
                siteFile(data),
                Resources.text(Simulator.class, "site.yaml")
                        .replace("{days}", Long.toString(days))
                        .replace("{webhook}", address(data, port, CHAT).toString()));
    }

    /** The moment at which this was first asked. */
    public static Origin origin(DataFolder data) throws IOException {
        if (data.recall("origin").isEmpty()) {
            data.remember("origin", Long.toString(Instant.now().getEpochSecond()));
        }
        return new Origin(Long.parseLong(data.recall("origin").orElseThrow()));
    }

    /** Starts the nodes' agents, which tell of lasting failures. */
    public void startAgents(SluiceApi api, URI address, Consumer<String> trouble) {
        threads.execute(new Agents(data, origin, clusters, api, address, trouble));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static URI address(DataFolder data, int port, String name) throws IOException {
        return URI.create("http://" + Ports.HOST + ":" + port + "/" + data.secret(NAME) + "/" + name);
    }

    private void serve(URI address, Handler handler) {
        server.createContext(address.getPath(), exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                try {
                    reply(exchange, 200, handler.answer(body));
                } catch (RuntimeException e) {
                    reply(exchange, 400, String.valueOf(e.getMessage()));
                }
            }
        });
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
