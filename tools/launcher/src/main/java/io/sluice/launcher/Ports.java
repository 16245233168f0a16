package io.sluice.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** The ports of one installation, counted from that of the API. All listen on loopback only. */
public record Ports(int api) {
    public static final String HOST = "127.0.0.1";
    public static final int DEFAULT = 8080;

    private static final int SPAN = 15;

    public Ports {
        if (api < 1 || api + SPAN > 65_536) {
            throw new Failure("--port must be from 1 to " + (65_536 - SPAN));
        }
    }

    public int keycloak() {
        return api + 1;
    }

    public int kafka() {
        return api + 2;
    }

    public int kafkaController() {
        return api + 3;
    }

    public int postgresql() {
        return api + 4;
    }

    /** Of the nth service behind the gateway, from 0, when they run apart. */
    int service(int n) {
        return api + 5 + n;
    }

    /** Of the demo's simulator. */
    public int simulator() {
        return api + SPAN - 1;
    }

    static URI http(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }

    public static void requireFree(int port, String purpose) {
        requireFree(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port), purpose, "choose others with --port");
    }

    static void requireFree(InetSocketAddress address, String purpose, String cure) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(address);
        } catch (IOException e) {
            throw new Failure(
                    "port " + address.getPort() + ", for " + purpose + ", is taken (" + e.getMessage() + "); " + cure,
                    e);
        }
    }

    static boolean answers(int port) {
        try (Socket probe = new Socket()) {
            probe.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
