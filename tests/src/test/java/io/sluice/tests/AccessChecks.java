package io.sluice.tests;

import static io.sluice.tests.Product.rows;
import static io.sluice.tests.UniversityIT.firstWords;
import static io.sluice.tests.UniversityIT.sluice;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.launcher.Http;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Who sees what. A part of {@link UniversityIT}. */
abstract class AccessChecks {
    @Test
    void everyOperationNeedsAToken() {
        JsonNode paths =
                sluice.call("GET", "/q/openapi?format=json", null).body().path("paths");

        assertThat(paths).hasSizeGreaterThan(12);
        // It gives no JSON, so SessionChecks asks for it.
        assertThat(((ObjectNode) paths).remove("/api/v1/events")).isNotNull();
        assertThat(((ObjectNode) paths).remove("/api/v1/addresses"))
                .as("tells where to get one")
                .isNotNull();
        paths.properties()
                .forEach(path -> path.getValue().properties().forEach(operation -> {
                    assertThat(operation
                                    .getValue()
                                    .at("/responses/default/content")
                                    .has("application/problem+json"))
                            .isTrue();
                    for (String token : new String[] {null, "forged"}) {
                        Http.Reply reply = sluice.call(
                                operation.getKey().toUpperCase(Locale.ROOT),
                                path.getKey().replaceAll("\\{\\w+}", "x"),
                                token);
                        assertThat(reply.status()).as(path.getKey()).isEqualTo(401);
                        assertThat(reply.body().path("status").asInt()).isEqualTo(401);
                    }
                }));
    }

    @Test
    void aUserSeesOnlyTheirOwn() {
        String token = sluice.login("bruno");

        for (String resource : List.of("runs", "usage?by=user", "charges?by=user", "fairshare")) {
            assertThat(rows(sluice.get(resource, token), "user")).as(resource).containsOnly("bruno");
        }
        assertThat(sluice.get("usage?by=account", token).path("total"))
                .isEqualTo(sluice.json("usage --user=bruno").path("total"));
        assertThat(rows(sluice.get("usage?by=account", token), "account", "runs"))
                .containsExactly("astro 6");
        for (String resource :
                List.of("runs?user=asha", "runs?job=2", "usage?user=asha", "charges?account=vision", "violations")) {
            JsonNode report = sluice.get(resource, token);
            assertThat(report.path("rows")).as(resource).isEmpty();
            assertThat(report.path("total").elements().next().asLong())
                    .as(resource)
                    .isZero();
        }
        for (String resource :
                List.of("api/v1/users", "api/v1/alerts", "api/v1/dead-letters", "api/v1/imports/x", "internal/runs")) {
            assertThat(sluice.call("GET", "/" + resource, token).status())
                    .as(resource)
                    .isIn(403, 406);
        }
        assertThat(sluice.call("POST", "/api/v1/users/bruno/grant", token).status())
                .isEqualTo(403);
    }

    @Test
    void aProfessorSeesTheirAccountsAndAllBelow() {
        String token = sluice.login("prof --account=science");

        assertThat(rows(sluice.get("charges?by=account", token), "account"))
                .containsExactly("astro", "genomics", "science");
        assertThat(rows(sluice.get("runs", token), "account")).hasSize(25).containsOnly("astro", "genomics");
        assertThat(rows(sluice.json("users grant prof --account=vision --role=finance"), "roles", "accounts"))
                .containsExactly("finance,pi science,vision");
        assertThat(rows(sluice.json("users revoke prof --account=science,vision --role=pi"), "roles", "accounts"))
                .containsExactly("finance ");
    }

    @Test
    void financeSeesAllChargesAndIsToldWhyItSeesNoRuns() {
        String token = sluice.login("accountant --role=finance");

        assertThat(sluice.get("charges", token).path("total"))
                .isEqualTo(sluice.json("charges").path("total"));
        assertThat(sluice.call("GET", "/api/v1/runs", token)
                        .body()
                        .path("detail")
                        .asText())
                .contains("not matched to a Slurm user");
    }

    @Test
    void theFirstAdminMustChooseAPassword() {
        Matcher login = Pattern.compile("admin / (\\w+)").matcher(firstWords);

        assertThat(login.find()).isTrue();
        assertThat(Shell.run(Map.of(), login.group(1), sluice.command("token", "--user=admin"))
                        .err())
                .contains("first choose a password");
    }
}
