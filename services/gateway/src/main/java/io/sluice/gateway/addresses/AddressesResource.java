package io.sluice.gateway.addresses;

import io.sluice.site.Site;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** What a client must know before it can have a token. */
@Path("/api/v1/addresses")
@PermitAll
public class AddressesResource {
    /**
     * Where to log in, and where other hosts reach Sluice.
     *
     * @param realm the issuer of tokens
     * @param outside null if only this host reaches Sluice
     * @param certificate the outside address's, in PEM, if Sluice made it itself
     */
    public record Addresses(
            URI realm, @Nullable URI outside, @Nullable String certificate) {}

    private final URI realm;
    private final Site site;
    private final Optional<String> certificateFile;

    AddressesResource(
            @ConfigProperty(name = "quarkus.oidc.token.issuer") URI realm,
            Site site,
            @ConfigProperty(name = "sluice.outside.certificate") Optional<String> certificateFile) {
        this.realm = realm;
        this.site = site;
        this.certificateFile = certificateFile;
    }

    @GET
    @Operation(summary = "Where to log in, and where other hosts reach Sluice. It needs no token")
    public Addresses addresses() throws IOException {
        Site.Outside outside = site.outside();
        if (outside == null) {
            return new Addresses(realm, null, null);
        }
        boolean isOwn = outside.certificate() == null && certificateFile.isPresent();
        return new Addresses(
                realm, outside.url(), isOwn ? Files.readString(new File(certificateFile.get()).toPath()) : null);
    }
}
