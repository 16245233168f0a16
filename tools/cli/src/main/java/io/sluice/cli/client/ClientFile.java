package io.sluice.cli.client;

import io.sluice.contracts.Certificates;
import io.sluice.site.Section;
import io.sluice.site.Values;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file that tells everybody on a host where Sluice is.
 *
 * @param certificate the only one to trust at that address; null for those that Java does
 */
record ClientFile(URI url, @Nullable Path certificate) {
    /** The certificate's path counts from the file's folder. */
    static ClientFile read(Path file) throws IOException {
        try (Reader text = Files.newBufferedReader(file)) {
            Section keys = Section.read(file, text).only("url", "certificate");
            return new ClientFile(
                    keys.get("url", new Values.Kind<>(Server.ADDRESS_FORM, Server::address)),
                    keys.has("certificate") ? file.resolveSibling(keys.get("certificate", Values.TEXT)) : null);
        }
    }

    String toYaml() {
        return "url: " + url + "\n" + (certificate == null ? "" : "certificate: " + certificate + "\n");
    }

    Server server() throws IOException {
        return new Server(url, certificate == null ? null : Certificates.trusting(certificate));
    }
}
