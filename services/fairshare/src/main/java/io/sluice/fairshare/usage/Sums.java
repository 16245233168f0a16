package io.sluice.fairshare.usage;

import java.util.Arrays;

/** Usage by a small number. Each sum carries its rounding error, so that the order of runs, and taking one back, leave no trace. */
final class Sums {
    private double[] sums = {};
    private double[] errors = {};
    private int[] runs = {};

    /** A negative amount takes a run back. */
    void add(int key, double amount) {
        add(key, amount, (int) Math.copySign(1, amount));
    }

    void addAll(Sums other, double factor) {
        for (int key = other.runs.length - 1; key >= 0; key--) {
            if (other.runs[key] != 0 || other.sums[key] != 0) {
                add(key, other.sums[key] * factor, other.runs[key]);
                errors[key] += other.errors[key] * factor;
            }
        }
    }

    /** By key, and as long as the greatest needs, or longer. */
    double[] values() {
        double[] values = new double[runs.length];
        Arrays.setAll(values, key -> runs[key] == 0 ? 0 : Math.max(0, sums[key] + errors[key]));
        return values;
    }

    private void add(int key, double amount, int count) {
        if (key >= runs.length) {
            int length = Math.max(key + 1, runs.length + runs.length / 2);
            sums = Arrays.copyOf(sums, length);
            errors = Arrays.copyOf(errors, length);
            runs = Arrays.copyOf(runs, length);
        }
        double sum = sums[key] + amount;
        errors[key] += Math.abs(sums[key]) >= Math.abs(amount) ? sums[key] - sum + amount : amount - sum + sums[key];
        sums[key] = sum;
        runs[key] += count;
    }
}
