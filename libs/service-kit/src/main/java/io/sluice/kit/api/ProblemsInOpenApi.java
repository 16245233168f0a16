package io.sluice.kit.api;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;

/** Describes every operation's errors as {@link ProblemDetails}. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class ProblemsInOpenApi implements OASFilter {
    @Override
    public Operation filterOperation(Operation operation) {
        Schema problem = typed(Schema.SchemaType.OBJECT).addProperty("status", typed(Schema.SchemaType.INTEGER));
        Stream.of("type", "title", "detail")
                .forEach(name -> problem.addProperty(name, typed(Schema.SchemaType.STRING)));
        operation
                .getResponses()
                .addAPIResponse(
                        "default",
                        OASFactory.createAPIResponse()
                                .description("A failure, with its cause in 'detail'")
                                .content(OASFactory.createContent()
                                        .addMediaType(
                                                ProblemDetails.MEDIA_TYPE,
                                                OASFactory.createMediaType().schema(problem))));
        return operation;
    }

    private static Schema typed(Schema.SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }
}
