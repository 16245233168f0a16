package io.sluice.gateway.users;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A login in Keycloak.
 *
 * @param slurmUser whose jobs are its own
 * @param accounts those granted to it, which it sees with all below them
 * @param password only in the answer that creates it
 */
public record Login(
        String login,
        @Nullable String slurmUser,
        List<String> roles,
        List<String> accounts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String password) {}
