package io.sluice.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The module boundaries of docs/architecture.md. */
class ArchitectureTest {
    private static final List<String> SERVICES = List.of(
            "collector",
            "telemetry",
            "usage",
            "billing",
            "fairshare",
            "fragmentation",
            "policy",
            "notifier",
            "reports",
            "gateway");
    private static final String[] FRAMEWORKS = {
        "io.quarkus..", "io.smallrye..", "jakarta..", "org.apache.kafka..", "java.sql..", "io.sluice.kit.."
    };

    private static JavaClasses product;

    @BeforeAll
    static void importClasses() throws IOException {
        product = new ClassFileImporter().importPaths(find("target/classes"));
    }

    @Test
    void nobodyUsesAServicesClasses() {
        for (String service : SERVICES) {
            String own = "io.sluice." + service + "..";
            classes()
                    .that()
                    .resideInAPackage(own)
                    .should()
                    .onlyHaveDependentClassesThat()
                    .resideInAPackage(own)
                    .check(product);
        }
    }

    @Test
    void noServiceNamesAnothersTables() throws IOException {
        Pattern table = Pattern.compile(
                "(?:\"|(?:from|into|join|update|table) )(" + String.join("|", SERVICES) + ")\\.[a-z_]+");
        List<Path> sources = find(".java").stream()
                .filter(file -> file.toString().matches(".*/services/[^/]+/src/main/.*"))
                .toList();

        assertThat(sources)
                .isNotEmpty()
                .allSatisfy(file -> assertThat(
                                table.matcher(Files.readString(file)).results())
                        .allMatch(name -> file.toString().contains("/io/sluice/" + name.group(1) + "/")));
    }

    @Test
    void contractsDependOnNoOtherModule() {
        classes()
                .that()
                .resideInAPackage("io.sluice.contracts..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.sluice.contracts..",
                        "java..",
                        "javax.net..",
                        "com.fasterxml.jackson..",
                        "org.jspecify..",
                        "")
                .check(product);
    }

    @Test
    void theArithmeticAndTheToolsKnowNoFramework() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.sluice.formats..",
                        "io.sluice.pricing..",
                        "io.sluice.site..",
                        "io.sluice.fairshare.tree..",
                        "io.sluice.fairshare.usage..",
                        "io.sluice.fragmentation.stranding..",
                        "io.sluice.fragmentation.replay..",
                        "io.sluice.fragmentation.submit..",
                        "io.sluice.rules..",
                        "io.sluice.notifier.routing..",
                        "io.sluice.notifier.grouping..",
                        "io.sluice.notifier.wording..",
                        "io.sluice.reports.document..",
                        "io.sluice.reports.render..",
                        "io.sluice.agent..",
                        "io.sluice.cli..")
                .or()
                .haveSimpleName("Advisor")
                .or()
                .haveNameMatching(
                        ".*\\.(Multifactor|YearlyShares|Efficiency|Sync|RosterReader|Chunks|Thinning|Coverage|JobUse|NextRequest)")
                .or()
                .haveSimpleName("RunMerge")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(FRAMEWORKS)
                .check(product);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("io.sluice.(*)..").should().beFreeOfCycles().check(product);
    }

    @Test
    void everyResourceSaysWhoMayCallIt() {
        classes()
                .that()
                .areAnnotatedWith("jakarta.ws.rs.Path")
                .should()
                .beAnnotatedWith("jakarta.annotation.security.RolesAllowed")
                .orShould()
                .haveSimpleName("AddressesResource")
                .orShould()
                .dependOnClassesThat()
                .haveFullyQualifiedName("io.sluice.kit.access.Scopes")
                .orShould()
                .dependOnClassesThat()
                .haveFullyQualifiedName("io.sluice.telemetry.agents.Credentials")
                .check(product);
    }

    private static List<Path> find(String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Product.ROOT)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
