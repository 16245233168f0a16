package io.sluice.launcher;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.site.Site;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;

/** Sluice's realm in Keycloak, whose addresses, for this host and for browsers, end in /realms/NAME. */
public record Realm(URI address, URI forBrowsers) {
    static final String OPERATOR = "sluice-operator";
    static final String SERVICE = "sluice-service";
    static final String GATEWAY = "sluice-gateway";
    static final String DASHBOARD = "sluice-dashboard";

    static Realm of(Site.Keycloak keycloak, URI forBrowsers) {
        String path = "/realms/" + keycloak.realm();
        return new Realm(URI.create(keycloak.url() + path), URI.create(forBrowsers + path));
    }

    /** An admin's token, for whoever can read the data folder. */
    public String operatorToken(DataFolder data) throws IOException {
        return clientToken(OPERATOR, data);
    }

    public String userToken(String login, String password) throws IOException {
        return token(passwordLogin("sluice-cli", login, password), "the login '" + login + "'");
    }

    public URI accountPage() {
        return URI.create(forBrowsers + "/account");
    }

    /** Creates the realm, with the data folder's secrets, unless it has them already. */
    static void ensure(Site.Keycloak keycloak, DataFolder data) throws IOException {
        if (of(keycloak, keycloak.url()).clientLogin(OPERATOR, data).isOk()) {
            return;
        }
        URI ofMaster = URI.create(keycloak.url() + "/realms/master");
        Realm master = new Realm(ofMaster, ofMaster);
        String admin = master.token(
                master.passwordLogin(
                        "admin-cli", keycloak.adminUser(), DataFolder.readSecret(keycloak.adminPasswordFile())),
                "its administrator '" + keycloak.adminUser() + "'");
        Http.Reply reply = Http.send(
                "POST",
                URI.create(keycloak.url() + "/admin/realms"),
                admin,
                Http.Body.json(definition(keycloak.realm(), data)));
        if (reply.status() == HttpURLConnection.HTTP_CONFLICT) {
            throw new Failure("Keycloak has a realm '" + keycloak.realm()
                    + "' that this data folder did not make; use the folder that did, or set another realm");
        }
        if (!reply.isOk()) {
            throw new Failure("Keycloak did not create the realm: HTTP " + reply.status() + " " + reply.body());
        }
    }

    /** Makes or updates the dashboard's client, so that it returns browsers to this address and no other. */
    void admitDashboard(URI origin, DataFolder data) throws IOException {
        String token = clientToken(GATEWAY, data);
        String clients = address.toString().replaceFirst("/realms/[^/]+$", "/admin$0/clients");
        JsonNode known = Http.send("GET", URI.create(clients + "?clientId=" + DASHBOARD), token, null)
                .body()
                .path(0);
        ObjectNode client = (ObjectNode) (known.isObject() ? known : addMappers(json("dashboard-client.json")));
        client.put("secret", data.secret(DASHBOARD)).put("baseUrl", origin + "/");
        client.putArray("redirectUris").add(origin + "/auth/callback");
        client.putArray("webOrigins");
        Http.Reply reply = known.isObject()
                ? Http.send("PUT", URI.create(clients + "/" + known.path("id").asText()), token, Http.Body.json(client))
                : Http.send("POST", URI.create(clients), token, Http.Body.json(client));
        if (!reply.isOk()) {
            throw new Failure(
                    "Keycloak did not take the dashboard's address: HTTP " + reply.status() + " " + reply.body());
        }
    }

    private static JsonNode addMappers(JsonNode client) throws IOException {
        ArrayNode mappers = client.withArrayProperty("protocolMappers").add(json("audience.json"));
        if (!client.has("serviceAccountsEnabled")) {
            json("person-claims.json").forEach(mappers::add);
        }
        return client;
    }

    private static JsonNode definition(String name, DataFolder data) throws IOException {
        ObjectNode realm = ((ObjectNode) json("realm.json")).put("realm", name);
        for (JsonNode client : realm.path("clients")) {
            addMappers(client);
            if (client.has("serviceAccountsEnabled")) {
                ((ObjectNode) client)
                        .put("secret", data.secret(client.path("clientId").asText()));
            }
        }
        realm.putObject("components")
                .putArray("org.keycloak.userprofile.UserProfileProvider")
                .addObject()
                .put("providerId", "declarative-user-profile")
                .putObject("config")
                .putArray("kc.user.profile.config")
                .add(json("user-profile.json").toString());
        return realm;
    }

    private static JsonNode json(String resource) throws IOException {
        return Http.JSON.readTree(Installation.resource(resource));
    }

    private String clientToken(String client, DataFolder data) throws IOException {
        return token(clientLogin(client, data), "the data folder's secret");
    }

    private Http.Reply clientLogin(String client, DataFolder data) throws IOException {
        return login(
                Map.of("grant_type", "client_credentials", "client_id", client, "client_secret", data.secret(client)));
    }

    private Http.Reply passwordLogin(String client, String user, String password) {
        return login(Map.of("grant_type", "password", "client_id", client, "username", user, "password", password));
    }

    private Http.Reply login(Map<String, String> form) {
        try {
            return Http.send(
                    "POST", URI.create(address + "/protocol/openid-connect/token"), null, Http.Body.form(form));
        } catch (IOException e) {
            throw new Failure("Keycloak does not answer at " + address + ": " + e.getMessage(), e);
        }
    }

    private String token(Http.Reply reply, String who) {
        if (!reply.isOk()) {
            String cause = reply.body().path("error_description").asText("HTTP " + reply.status());
            throw new Failure("Keycloak refused " + who + ": " + cause
                    + (cause.contains("not fully set up") ? "; first choose a password at " + accountPage() : ""));
        }
        return reply.body().path("access_token").asText();
    }
}
