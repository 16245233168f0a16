package io.sluice.kit.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Refuses a misspelt or repeated query parameter. Ignoring it would answer another question than the one asked. */
class KnownParameters {
    @ServerRequestFilter
    void check(UriInfo request, ResourceInfo resource) {
        Map<String, Class<?>> types = types(resource.getResourceMethod());
        Set<String> known = types.keySet();
        request.getQueryParameters().forEach((name, values) -> {
            if (!name.isEmpty() && !known.contains(name)) {
                throw Problem.badRequest("unknown parameter '" + name + "'; this takes "
                        + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
            if (types.get(name) == boolean.class && !Set.of("true", "false").containsAll(values)) {
                throw Problem.badRequest("'" + name + "' must be true or false");
            }
            if (values.size() > 1) {
                throw Problem.badRequest("the parameter '" + name + "' is given twice");
            }
        });
    }

    private static Map<String, Class<?>> types(Method method) {
        Map<String, Class<?>> types = new LinkedHashMap<>();
        BiConsumer<AnnotatedElement, Class<?>> note =
                (element, type) -> Optional.ofNullable(element.getAnnotation(QueryParam.class))
                        .ifPresent(name -> types.put(name.value(), type));
        for (Parameter parameter : method.getParameters()) {
            note.accept(parameter, parameter.getType());
            if (parameter.isAnnotationPresent(BeanParam.class)) {
                Stream.<Class<?>>iterate(parameter.getType(), Objects::nonNull, Class::getSuperclass)
                        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                        .forEach(field -> note.accept(field, field.getType()));
            }
        }
        return types;
    }
}
