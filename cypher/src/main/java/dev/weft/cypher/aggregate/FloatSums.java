package dev.weft.cypher.aggregate;

import java.util.Arrays;

/// A sum of floats for each group, with compensation, so that the order of the terms hardly matters.
final class FloatSums {
    static final double TWO_TO_THE_64 = 0x1p64;

    /// Floats from here on are summed apart, scaled down, so that an average survives a sum that would overflow.
    private static final double HUGE = 0x1p940;

    // A group's numbers lie together, so that adding a term touches one cache line.
    private static final int SUM = 0;
    private static final int ROUNDING_ERROR = 1;
    private static final int HUGE_SUM = 2;
    private static final int TERMS = 3;
    private static final int WIDTH = 4;

    private double[] state = {};

    void grow(int groups) {
        state = Arrays.copyOf(state, Math.multiplyExact(groups, WIDTH));
    }

    boolean hasTerms(int group) {
        return state[group * WIDTH + TERMS] > 0;
    }

    void add(int group, double term) {
        int at = group * WIDTH;
        state[at + TERMS]++;
        if (Math.abs(term) < HUGE) {
            addCompensated(at, term);
        } else {
            state[at + HUGE_SUM] +=
                    term / TWO_TO_THE_64; // So are infinities and NaN, which would spoil the compensation.
        }
    }

    void merge(FloatSums other, int from, int to) {
        addCompensated(to * WIDTH, other.state[from * WIDTH + SUM]);
        for (int part = ROUNDING_ERROR; part < WIDTH; part++) {
            state[to * WIDTH + part] += other.state[from * WIDTH + part];
        }
    }

    /// `more` plus the group's sum, divided by `divisor`.
    double quotient(int group, double more, double divisor) {
        int at = group * WIDTH;
        return (more + state[at + SUM] + state[at + ROUNDING_ERROR]) / divisor
                + state[at + HUGE_SUM] / divisor * TWO_TO_THE_64;
    }

    void clear(int groups) {
        Arrays.fill(state, 0, groups * WIDTH, 0);
    }

    /// Knuth's two-sum: finds exactly what the addition rounded away.
    private void addCompensated(int at, double term) {
        double before = state[at + SUM];
        double after = before + term;
        double added = after - before;
        state[at + ROUNDING_ERROR] += (before - (after - added)) + (term - added);
        state[at + SUM] = after;
    }
}
