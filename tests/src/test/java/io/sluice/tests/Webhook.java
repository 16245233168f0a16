package io.sluice.tests;

import com.sun.net.httpserver.HttpServer;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Discord on a local port, and keeps the messages. */
final class Webhook implements AutoCloseable {
    private final List<String> messages = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    Webhook() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            messages.add(Http.JSON
                    .readTree(exchange.getRequestBody())
                    .path("content")
                    .asText());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
    }

    /** The part of a site's file that names it. */
    String yaml() {
        return "notifier: {discord-webhook: \"http://127.0.0.1:"
                + server.getAddress().getPort() + "/hook\"}\n";
    }

    List<String> messages() {
        return messages;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
