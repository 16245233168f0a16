package io.sluice.contracts;

import java.util.List;

/** What one service found at one moment, in order. Any record can come again. */
public record Alerts(List<Alert> alerts) {}
