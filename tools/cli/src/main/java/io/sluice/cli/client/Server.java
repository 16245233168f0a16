package io.sluice.cli.client;

import io.sluice.launcher.Failure;
import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A Sluice to talk to.
 *
 * @param trust for its address alone; null for the certificates that Java trusts
 */
public record Server(URI address, @Nullable SSLSocketFactory trust) {
    public static final String ADDRESS_FORM = "an address such as https://sluice.example.org:8443";

    /** Throws {@link IllegalArgumentException} unless the text is a web address. */
    public static URI address(String text) {
        URI address = URI.create(text.replaceFirst("/$", ""));
        if (!text.matches("https?://[^?#@]+") || address.getHost() == null || address.getPort() > 65_535) {
            throw new IllegalArgumentException(text);
        }
        return address;
    }

    public URI resource(String pathAndQuery) {
        return URI.create(address + "/api/v1/" + pathAndQuery);
    }

    /** Sends a request to it or to its realm, and returns once the answer has begun. */
    public HttpURLConnection open(String method, URI target, @Nullable String token, Http.@Nullable Body body)
            throws IOException {
        String origin = target.getScheme() + "://" + target.getAuthority();
        boolean isOwn = address.getAuthority().equals(target.getAuthority());
        try {
            HttpURLConnection request = Http.open(method, target, token, body, isOwn ? trust : null);
            request.getResponseCode();
            return request;
        } catch (ConnectException | NoRouteToHostException e) {
            throw new Failure(
                    (isOwn ? "the API" : "Keycloak") + " does not answer at " + origin
                            + "; see 'sluice status' on its host",
                    e);
        } catch (UnknownHostException e) {
            throw new Failure("the host " + target.getHost() + " is not known", e);
        } catch (SSLHandshakeException e) {
            if (!(e.getCause() instanceof CertificateException)) {
                throw e;
            }
            throw new Failure(
                    "the certificate of " + origin + " is not trusted; an admin names it in the client's file ("
                            + String.valueOf(e.getMessage()).replaceFirst(".*: ", "") + ")",
                    e);
        }
    }
}
