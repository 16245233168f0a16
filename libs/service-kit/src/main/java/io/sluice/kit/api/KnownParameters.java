package io.sluice.kit.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Refuses a misspelt or repeated query parameter. Ignoring it would answer another question than the one asked. */
class KnownParameters {
    @ServerRequestFilter
    void check(UriInfo request, ResourceInfo resource) {
        List<String> known = names(resource.getResourceMethod());
        request.getQueryParameters().forEach((name, values) -> {
            if (!name.isEmpty() && !known.contains(name)) {
                throw Problem.badRequest("unknown parameter '" + name + "'; this takes "
                        + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
            if (values.size() > 1) {
                throw Problem.badRequest("the parameter '" + name + "' is given twice");
            }
        });
    }

    private static List<String> names(Method method) {
        return Arrays.stream(method.getParameters())
                .<AnnotatedElement>flatMap(parameter -> parameter.isAnnotationPresent(BeanParam.class)
                        ? Arrays.stream(parameter.getType().getDeclaredFields())
                        : Stream.of(parameter))
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(QueryParam.class)))
                .map(QueryParam::value)
                .toList();
    }
}
