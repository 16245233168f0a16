package io.sluice.gateway.users;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program's access, with the same rights as a {@link Login}.
 *
 * @param tokenUrl where its client id and secret get a token, by the client-credentials grant
 * @param secret only in the answer that creates or rotates it
 */
public record ServiceAccount(
        String name,
        @Nullable String slurmUser,
        List<String> roles,
        List<String> accounts,
        String tokenUrl,
        String clientId,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret) {}
