package io.sluice.gateway.users;

import static java.util.Objects.requireNonNullElse;

import io.sluice.contracts.Role;
import io.sluice.kit.api.Problem;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rights to give to a login or service account, or take from it. Any part may be left out. */
public record Rights(
        @Nullable String slurmUser,
        @Nullable List<String> roles,
        @Nullable List<String> accounts) {
    private static final Pattern SLURM_NAME = Pattern.compile("[^\\s,\\p{Cntrl}]{1,255}");

    static final Rights NONE = new Rights(null, null, null);

    /** Checked, and with the role user unless they name others. */
    Rights ofNewcomer() {
        return new Rights(
                slurmUsers().isEmpty() ? null : slurmUser,
                roleNames().isEmpty() ? List.of(Role.USER) : roles,
                accountNames());
    }

    String inWords() {
        return "roles " + roleNames() + ", accounts " + accountNames() + ", Slurm user " + slurmUsers();
    }

    List<String> slurmUsers() {
        return checked(Stream.ofNullable(slurmUser).toList());
    }

    List<String> accountNames() {
        return checked(requireNonNullElse(accounts, List.of()));
    }

    List<String> roleNames() {
        List<String> names = requireNonNullElse(roles, List.of());
        if (names.stream().anyMatch(name -> name == null || !Role.OF_PEOPLE.contains(name))) {
            throw Problem.badRequest("the roles are " + String.join(", ", Role.OF_PEOPLE));
        }
        return names;
    }

    private static List<String> checked(List<String> names) {
        if (names.stream()
                .anyMatch(name -> name == null || !SLURM_NAME.matcher(name).matches())) {
            throw Problem.badRequest("a Slurm user or account has 1 to 255 characters, and no blank or comma");
        }
        return names;
    }
}
