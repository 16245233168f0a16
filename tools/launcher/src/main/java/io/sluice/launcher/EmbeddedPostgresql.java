package io.sluice.launcher;

import com.sun.security.auth.module.UnixSystem;
import io.sluice.site.Site;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.tukaani.xz.XZInputStream;

/** PostgreSQL as a child process, with fsync on and a generated password. */
public final class EmbeddedPostgresql {
    private static final String NAME = "postgresql";
    private static final String USER = "sluice";

    private EmbeddedPostgresql() {}

    public static Site.Postgresql start(Installation installation, Children children, Ports ports)
            throws IOException, InterruptedException {
        DataFolder data = children.data();
        String release = Installation.release(NAME);
        Path programs = Archives.once(
                        data.folder("programs").resolve(release),
                        draft -> unpack(installation.servers().resolve(release + ".jar"), draft))
                .resolve("bin");
        Path password = data.secretFile(NAME);
        Path cluster = Archives.once(
                data.root().resolve(NAME),
                draft -> children.run(
                        NAME,
                        command(
                                programs.resolve("initdb"),
                                "-D",
                                draft.toString(),
                                "--username=" + USER,
                                "--pwfile=" + password,
                                "--auth=scram-sha-256",
                                "--encoding=UTF8",
                                "--locale=C",
                                "--locale-provider=builtin",
                                "--builtin-locale=C.UTF-8"),
                        Map.of()));
        children.start(
                NAME,
                command(
                        programs.resolve("postgres"),
                        "-D",
                        cluster.toString(),
                        "--listen_addresses=" + Ports.HOST,
                        "--port=" + ports.postgresql(),
                        "--unix_socket_directories=",
                        "--fsync=on",
                        "--max_connections=400",
                        "--shared_buffers=256MB",
                        "--work_mem=32MB",
                        "--max_wal_size=2GB",
                        "--wal_level=minimal",
                        "--max_wal_senders=0",
                        "--random_page_cost=1.1",
                        "--update_process_title=off"),
                Map.of());
        children.await(NAME, () -> isReady(cluster) && Ports.answers(ports.postgresql()));
        return new Site.Postgresql(
                URI.create("postgresql://" + Ports.HOST + ":" + ports.postgresql() + "/postgres"), USER, password);
    }

    /** PostgreSQL refuses to run as root, which it is not inside a user namespace of its own. */
    private static List<String> command(Path program, String... arguments) {
        List<String> command =
                new ArrayList<>(new UnixSystem().getUid() == 0 ? List.of("unshare", "--user") : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments));
        return command;
    }

    /** The last line of the pid file is the server's state. */
    private static boolean isReady(Path cluster) {
        try {
            return Files.readString(cluster.resolve("postmaster.pid")).strip().endsWith("ready");
        } catch (IOException e) {
            return false;
        }
    }

    private static void unpack(Path jar, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            InputStream txz = zip.getInputStream(zip.stream()
                    .filter(entry -> entry.getName().endsWith(".txz"))
                    .findFirst()
                    .orElseThrow());
            Archives.untar(new XZInputStream(new BufferedInputStream(txz)), folder);
        }
    }
}
