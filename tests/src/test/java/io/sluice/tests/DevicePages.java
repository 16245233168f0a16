package io.sluice.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.launcher.Http;
import java.io.IOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keycloak's pages for a device code, filled in as a person would. It keeps cookies itself, as Java's would send no secure one to loopback. */
final class DevicePages {
    private static final Pattern FORM = Pattern.compile("<form[^>]* action=\"([^\"]+)\"");
    private static final Pattern HIDDEN = Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"");

    private final HttpClient client = HttpClient.newHttpClient();
    private final Map<String, String> cookies = new HashMap<>();
    private HttpResponse<String> page;

    DevicePages(URI address) throws IOException, InterruptedException {
        load(HttpRequest.newBuilder(address));
    }

    DevicePages submit(Map<String, String> typed) throws IOException, InterruptedException {
        Matcher form = FORM.matcher(page.body());
        assertThat(form.find()).as("a form in %s", page.body()).isTrue();
        Map<String, String> fields = new HashMap<>(typed);
        HIDDEN.matcher(page.body()).results().forEach(field -> fields.put(field.group(1), field.group(2)));
        load(HttpRequest.newBuilder(page.uri().resolve(form.group(1).replace("&amp;", "&")))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(Http.query(fields), UTF_8)));
        return this;
    }

    private void load(HttpRequest.Builder request) throws IOException, InterruptedException {
        request.header("Accept", "text/html")
                .header(
                        "Cookie",
                        cookies.entrySet().stream()
                                .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
                                .collect(Collectors.joining("; ")));
        page = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        page.headers().allValues("Set-Cookie").stream()
                .map(header -> HttpCookie.parse(header).get(0))
                .forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
        String next = page.headers().firstValue("Location").orElse(null);
        if (next != null) {
            load(HttpRequest.newBuilder(page.uri().resolve(next)));
        }
    }
}
