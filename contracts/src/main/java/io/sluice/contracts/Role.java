package io.sluice.contracts;

import java.util.List;

/** The realm roles in Keycloak. */
public final class Role {
    public static final String ADMIN = "admin";
    public static final String FINANCE = "finance";
    public static final String PI = "pi";
    public static final String USER = "user";
    /** Held by services alone, to read the export of runs and the figures of scheduled reports. */
    public static final String SERVICE = "service";

    public static final List<String> OF_PEOPLE = List.of(ADMIN, FINANCE, PI, USER);

    /** The attribute and claim that names a login's Slurm user. Only an admin can set it. */
    public static final String SLURM_USER = "slurm_user";
    /** The attribute and claim that lists the accounts granted to a login. Only an admin can set it. */
    public static final String SLURM_ACCOUNTS = "slurm_accounts";

    private Role() {}
}
