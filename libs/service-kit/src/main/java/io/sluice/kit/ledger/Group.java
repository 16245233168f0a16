package io.sluice.kit.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a row of totals is for. A field is absent unless the rows are grouped by it, and null where runs have no such value.
 *
 * @param parent present where the tree is rolled up: the account whose row includes this one
 */
@SuppressWarnings("NullableOptional") // absent and null are different answers
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Group(
        @Nullable Optional<String> month,
        @Nullable Optional<String> day,
        @Nullable Optional<String> cluster,
        @Nullable Optional<String> account,
        @Nullable Optional<String> parent,
        @Nullable Optional<String> user,
        @Nullable Optional<String> partition,
        @Nullable Optional<String> qos,
        @Nullable Optional<String> gpuType,
        @Nullable Optional<String> node,
        @Nullable Optional<String> cause) {}
