package io.sluice.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives the answers that it was told, in their order, for what a real Keycloak takes minutes to say or never does. */
final class ScriptedRealm implements AutoCloseable {
    /** Each as its path and body. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final Queue<Map.Entry<Integer, String>> answers = new ConcurrentLinkedQueue<>();
    private final HttpServer http;

    ScriptedRealm() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Map.Entry<Integer, String> answer = answers.remove();
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(answer.getKey(), 0);
            exchange.getResponseBody().write(answer.getValue().getBytes(UTF_8));
            exchange.close();
        });
        http.start();
    }

    /** Single quotes stand for double ones. */
    ScriptedRealm answers(int status, String json) {
        answers.add(Map.entry(status, json.replace('\'', '"')));
        return this;
    }

    ScriptedRealm refuses(String error) {
        return answers(400, "{'error': '" + error + "'}");
    }

    Issuer issuer() {
        URI address = URI.create("http://127.0.0.1:" + http.getAddress().getPort());
        return new Issuer(new Server(address, null), address.resolve("/realms/r"));
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
