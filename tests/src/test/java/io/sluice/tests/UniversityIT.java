package io.sluice.tests;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** examples/university.yaml, fed by imports. Each test keeps to clusters of its own. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class UniversityIT {
    static final String HEADER =
            "JobID|Cluster|Partition|Account|User|Submit|Start|End|State|Timelimit|AllocTRES|JobName\n";
    static final String THIRTY_DAYS =
            "2025-04-16T00:00:00|2025-04-16T00:00:00|2025-05-16T00:00:00|COMPLETED|30-00:00:00";
    static final String EXAMPLES = "1|iris|batch|physics|ana|" + THIRTY_DAYS + "|cpu=56,mem=224G,node=2|a\n"
            + "2|aion|batch|physics|ben|" + THIRTY_DAYS + "|cpu=256,mem=448G,node=2|b\n"
            + "3|iris|gpu|vision|cat|" + THIRTY_DAYS + "|cpu=28,mem=756G,node=1,gres/gpu=4|c\n"
            + "4|iris|bigmem|vision|dan|" + THIRTY_DAYS + "|cpu=112,mem=3024G,node=1|d\n";
    static final TestServers SERVERS = new TestServers();

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    static Product sluice;
    static Webhook webhook;
    static GreenMail mail;
    static HttpServer exporter;
    static String firstWords;

    @BeforeAll
    static void start() throws Exception {
        sluice = Product.in(folder.resolve("data"));
        webhook = new Webhook();
        mail = new GreenMail(new ServerSetup(Product.freePorts(), "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
        mail.start();
        exporter = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        exporter.start();
        SERVERS.start(folder.resolve("servers"));
        firstWords = sluice.up(site(UnaryOperator.identity()));
        importText(HEADER + EXAMPLES).ok();
        sluice.run("import", "--cluster=lab", "--timezone=UTC", sample("sacct-all.psv"))
                .ok();
        // The weights and factors come after the runs, so what depends on them is rebuilt.
        sluice.run(
                        "import",
                        "--cluster=lab",
                        sample("rest-partitions.json"),
                        sample("rest-slurmdb-qos.json"),
                        sample("rest-slurmdb-associations.json"),
                        sample("rest-nodes.json"))
                .ok();
    }

    @AfterAll
    static void stop() throws Exception {
        sluice.run("down");
        SERVERS.close();
        webhook.close();
        mail.stop();
        exporter.stop(0);
    }

    @Nested
    @Order(1)
    class Figures extends FiguresChecks {}

    @Nested
    @Order(1)
    class Billing extends BillingChecks {}

    @Nested
    @Order(2)
    class Access extends AccessChecks {}

    @Nested
    @Order(3)
    class Faults extends FaultsChecks {}

    @Nested
    @Order(4)
    class Stranding extends StrandingChecks {}

    @Nested
    @Order(5)
    class Fairshare extends FairshareChecks {}

    @Nested
    @Order(6)
    class Telemetry extends TelemetryChecks {}

    @Nested
    @Order(7)
    class Policy extends PolicyChecks {}

    @Nested
    @Order(8)
    class Integration extends IntegrationChecks {}

    @Nested
    @Order(9)
    class Reports extends ReportChecks {}

    @Nested
    @Order(10)
    class Sessions extends SessionChecks {}

    @Nested
    @Order(11)
    class AdminPages extends AdminPageChecks {}

    @Nested
    @Order(12)
    class Metrics extends MetricsChecks {}

    @Nested
    @Order(99)
    class Apart extends ApartChecks {}

    /** The example, with the test's servers, webhook, mail server and exporter, and no decay on the lab's cluster. */
    static Path site(UnaryOperator<String> edit) throws IOException {
        String example = Files.readString(Product.ROOT.resolve("examples/university.yaml"))
                .replace(
                        "clusters:\n",
                        "clusters:\n  - {name: lab, half-life: 0}\n"
                                + "  - {name: scraped, exporters: {every: 1s, dcgm: 'http://127.0.0.1:"
                                + exporter.getAddress().getPort() + "/{node}'}}\n");
        String notifier =
                "notifier: {discord-webhook: '%s', mail: {host: 127.0.0.1, port: %d, from: hpc@example.edu}}\n"
                        .formatted(webhook.url(), mail.getSmtp().getPort());
        return Files.writeString(folder.resolve("site.yaml"), edit.apply(example) + SERVERS.yaml() + notifier);
    }

    static Shell.Result importText(String text) throws IOException {
        return sluice.run(
                "import", Files.writeString(folder.resolve("import.txt"), text).toString());
    }

    static String sample(String name) {
        return Product.ROOT.resolve("tests/samples/slurm-22.05/" + name).toString();
    }
}
