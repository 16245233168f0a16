package io.sluice.contracts;

import org.jspecify.annotations.Nullable;

/**
 * An account in the tree, or a user in an account.
 *
 * @param user empty for an account
 * @param partition empty unless the association is for one partition
 * @param parent the account above an account; empty for root and for users
 * @param shares null for Fairshare=parent
 */
public record Association(
        String account,
        String user,
        String partition,
        String parent,
        @Nullable Long shares) {}
