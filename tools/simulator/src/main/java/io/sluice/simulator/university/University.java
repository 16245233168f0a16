package io.sluice.simulator.university;

import java.util.List;

/** The simulated site. */
public final class University {
    public static final String STUDENT = "sim-student";
    public static final String PROFESSOR = "sim-professor";
    public static final Blueprint RESEARCH = Blueprint.read("research");
    public static final List<Blueprint> CLUSTERS = List.of(RESEARCH, Blueprint.read("teaching"));

    private University() {}
}
