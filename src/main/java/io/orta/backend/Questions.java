package io.orta.backend;

import io.orta.exact.Dyadic;
import io.orta.exact.Moments;
import io.orta.exact.SumLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The questions behind the methods of {@link Shards}. {@code assigned} are the centroids of the last step. These are
 * records because serializable lambdas stay out of the JVM's class archive, and would slow every start.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
final class Questions {
    private Questions() {}

    record Extents() implements Question<Extent> {
        @Override
        public Extent answer(Shard shard) {
            return shard.extent();
        }

        @Override
        public Extent merge(Extent one, Extent other) {
            return one.plus(other);
        }
    }

    /** Any other question needs the plan. */
    record Planned<R>(Plan plan, Question<R> question) implements Question<R> {
        @Override
        public R answer(Shard shard) {
            shard.follow(plan);
            return question.answer(shard);
        }

        @Override
        public R merge(R one, R other) {
            return question.merge(one, other);
        }
    }

    record Step(double @Nullable [][] previous, double[][] current) implements Question<StepReply> {
        @Override
        public StepReply answer(Shard shard) {
            return shard.step(previous, current);
        }

        @Override
        public StepReply merge(StepReply one, StepReply other) {
            return one.plus(other);
        }
    }

    record SumOfSquares(double[][] assigned) implements Question<Dyadic> {
        @Override
        public Dyadic answer(Shard shard) {
            return shard.sumOfSquares(assigned);
        }

        @Override
        public Dyadic merge(Dyadic one, Dyadic other) {
            return one.plus(other);
        }
    }

    record UnweightedMoments() implements Question<Moments> {
        @Override
        public Moments answer(Shard shard) {
            return shard.moments();
        }

        @Override
        public Moments merge(Moments one, Moments other) {
            return one.plus(other);
        }
    }

    /** A reply has null for the rows that its shards do not hold. */
    record NumberedRows(long[] numbers) implements Question<double[][]> {
        @Override
        public double[][] answer(Shard shard) {
            return shard.rows(numbers);
        }

        @Override
        public double[][] merge(double[][] one, double[][] other) {
            for (int i = 0; i < one.length; i++) {
                one[i] = one[i] != null ? one[i] : other[i];
            }
            return one;
        }
    }

    interface Ranking extends Question<Shortlist> {
        @Override
        default Shortlist merge(Shortlist one, Shortlist other) {
            return one.include(other);
        }
    }

    record Farthest(double[][] assigned, double[][] centroids, int count) implements Ranking {
        @Override
        public Shortlist answer(Shard shard) {
            return shard.farthest(assigned, centroids, count);
        }
    }

    record DrawByWeight(RowDraw draw) implements Ranking {
        @Override
        public Shortlist answer(Shard shard) {
            return shard.drawByWeight(draw);
        }
    }

    record DrawByCost(RowDraw draw, List<double[][]> batches) implements Ranking {
        @Override
        public Shortlist answer(Shard shard) {
            return shard.drawByCost(draw, batches);
        }
    }

    record CandidateWeights(List<double[][]> batches) implements Question<long[]> {
        @Override
        public long[] answer(Shard shard) {
            return shard.coverage(batches).weights();
        }

        @Override
        public long[] merge(long[] one, long[] other) {
            return SumLayout.add(other, one);
        }
    }

    record Accounts() implements Question<Account> {
        @Override
        public Account answer(Shard shard) {
            return shard.account();
        }

        @Override
        public Account merge(Account one, Account other) {
            return one.plus(other);
        }
    }
}
