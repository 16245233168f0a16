package io.sluice.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Secrets;
import io.sluice.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The files with which the outside address proves itself: the site's, or a pair that is made once for its host's name. */
record OutsideCertificate(Path certificate, Path key) {
    private static final String ALIAS = "outside";
    private static final int DAYS = 3650;

    private static OutsideCertificate of(Site.Outside outside, DataFolder data) throws IOException {
        Path secrets = data.folder("secrets");
        String host = outside.url().getHost();
        return new OutsideCertificate(
                requireNonNullElse(outside.certificate(), secrets.resolve(host + ".crt")),
                requireNonNullElse(outside.key(), secrets.resolve(host + ".key")));
    }

    static OutsideCertificate ensure(Site.Outside outside, Children children) throws IOException, InterruptedException {
        OutsideCertificate files = of(outside, children.data());
        if (outside.certificate() == null && !Files.exists(files.certificate)) {
            files.make(outside.url().getHost(), children);
        }
        for (Path file : List.of(files.certificate, files.key)) {
            if (!new String(Files.readAllBytes(file), UTF_8)
                    .contains(file.equals(files.key) ? "PRIVATE KEY-----" : "BEGIN CERTIFICATE")) {
                throw new Failure(file + " is not the PEM file that 'outside' needs");
            }
        }
        return files;
    }

    private void make(String host, Children children) throws IOException, InterruptedException {
        Path store = key.resolveSibling("outside.p12");
        String password = Secrets.generate();
        Files.deleteIfExists(store);
        children.run(
                "keytool",
                List.of(
                        Path.of(Installation.java()).resolveSibling("keytool").toString(),
                        "-genkeypair",
                        "-alias",
                        ALIAS,
                        "-keyalg",
                        "EC",
                        "-groupname",
                        "secp256r1",
                        "-validity",
                        Integer.toString(DAYS),
                        "-startdate",
                        "-30d",
                        "-dname",
                        "CN=Sluice",
                        "-ext",
                        "SAN=" + (host.matches("[\\d.]+") ? "ip:" : "dns:") + host,
                        "-keystore",
                        store.toString(),
                        "-storepass:env",
                        "PASSWORD"),
                Map.of("PASSWORD", password));
        try {
            KeyStore made = KeyStore.getInstance(store.toFile(), password.toCharArray());
            DataFolder.write(
                    key,
                    pem(
                            "PRIVATE KEY",
                            made.getKey(ALIAS, password.toCharArray()).getEncoded()));
            DataFolder.write(
                    certificate, pem("CERTIFICATE", made.getCertificate(ALIAS).getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new Failure("cannot make a certificate: " + e.getMessage(), e);
        } finally {
            Files.delete(store);
        }
    }

    private static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }
}
