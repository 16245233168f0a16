package io.sluice.gateway.session;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;

/** The address under which browsers know the dashboard. */
record Origin(boolean isSecure, String host, int port) {
    /** A port below zero is the scheme's own. */
    static Origin of(boolean isSecure, String host, int port) {
        return new Origin(isSecure, host.toLowerCase(Locale.ROOT), port < 0 ? usualPort(isSecure) : port);
    }

    static Origin of(URI address) {
        return of(address.getScheme().equals("https"), address.getHost(), address.getPort());
    }

    /** As browsers write it. */
    String address() {
        return (isSecure ? "https://" : "http://") + host + (port == usualPort(isSecure) ? "" : ":" + port);
    }

    boolean isHostOf(HttpServerRequest request) {
        return request.authority() != null
                && equals(of(
                        isSecure,
                        request.authority().host(),
                        request.authority().port()));
    }

    /** One that scripts cannot read, and that lasts until the browser is closed. */
    Cookie cookie(String purpose, String value) {
        return Cookie.cookie(cookieName(purpose), value)
                .setPath("/")
                .setHttpOnly(true)
                .setSecure(isSecure)
                .setSameSite(CookieSameSite.LAX);
    }

    Optional<String> cookieIn(HttpServerRequest request, String purpose) {
        return Optional.ofNullable(request.getCookie(cookieName(purpose))).map(Cookie::getValue);
    }

    /** Cookies ignore ports, so the name tells two installations apart. The prefix keeps sibling hosts from setting it. */
    private String cookieName(String purpose) {
        return (isSecure ? "__Host-" : "") + "sluice-" + purpose + "-" + port;
    }

    private static int usualPort(boolean isSecure) {
        return isSecure ? 443 : 80;
    }
}
