package io.orta.benchmarks;

import io.orta.Clustering;
import io.orta.Device;
import io.orta.Init;
import io.orta.KMeans;
import io.orta.data.Points;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.JDKRandomGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.tribuo.MutableDataset;
import org.tribuo.clustering.ClusterID;
import org.tribuo.clustering.ClusteringFactory;
import org.tribuo.clustering.kmeans.KMeansTrainer;
import org.tribuo.impl.ArrayExample;
import org.tribuo.math.distance.L2Distance;
import org.tribuo.provenance.SimpleDataSourceProvenance;
import smile.math.MathEx;

/**
 * Orta's JVM path against other JVM libraries, on the same float64 rows, each already in the library's own container.
 *
 * <p>No peer takes a start, so each engine seeds by its own k-means++. The time for 21 iterations less the time for 1
 * is that of 20 iterations without the seeding.
 */
@Fork(
        value = 1,
        jvmArgsAppend = {})
public class PeersBenchmark extends Defaults {
    // Smile stops once an iteration gains no more than its tolerance.
    private static final double NEVER_STOP = Double.NEGATIVE_INFINITY;

    // Held here, because a logger that is collected forgets its level.
    private static final Logger TRIBUO_LOG = Logger.getLogger("org.tribuo");

    @Param({"1", "21"})
    public int iterations;

    private Points ortaRows;
    private List<DoublePoint> commonsRows;
    private MutableDataset<ClusterID> tribuoRows;

    /** Fills each library's container. */
    @Setup
    public void convert(Data data) {
        ortaRows = Points.of(data.rows);
        commonsRows = Arrays.stream(data.rows).map(DoublePoint::new).toList();
        TRIBUO_LOG.setLevel(java.util.logging.Level.WARNING);
        ClusteringFactory factory = new ClusteringFactory();
        tribuoRows = new MutableDataset<>(new SimpleDataSourceProvenance("noise", factory), factory);
        String[] names = IntStream.range(0, ortaRows.dimensions())
                .mapToObj(column -> "x" + column)
                .toArray(String[]::new);
        for (double[] row : data.rows) {
            tribuoRows.add(new ArrayExample<>(factory.getUnknownOutput(), names, row));
        }
    }

    /** Orta's plain loop, on all processors. */
    @Benchmark
    public int[] ortaPlain(Data data) {
        return orta(data);
    }

    /** Orta with the Vector API, on all processors. No peer uses that module. */
    @Benchmark
    @Fork(value = 1, jvmArgsAppend = VECTOR_API)
    public int[] ortaVector(Data data) {
        return orta(data);
    }

    /** Smile's Lloyd, on all processors. */
    @Benchmark
    public Object smileLloyd(Data data) {
        MathEx.setSeed(0);
        return smile.clustering.KMeans.lloyd(data.rows, data.k, iterations, NEVER_STOP);
    }

    /** Smile's default, which filters through a tree on one thread. */
    @Benchmark
    public Object smileTree(Data data) {
        MathEx.setSeed(0);
        return smile.clustering.KMeans.fit(data.rows, data.k, iterations, NEVER_STOP);
    }

    /** Tribuo, on all processors. It makes no assignment after its last update. */
    @Benchmark
    public Object tribuo(Data data) {
        int threads = Runtime.getRuntime().availableProcessors();
        return new KMeansTrainer(
                        data.k, iterations, new L2Distance(), KMeansTrainer.Initialisation.PLUSPLUS, threads, 0)
                .train(tribuoRows);
    }

    /** Commons Math, which has one thread. */
    @Benchmark
    public Object commonsMath(Data data) {
        return new KMeansPlusPlusClusterer<DoublePoint>(
                        data.k, iterations, new EuclideanDistance(), new JDKRandomGenerator(0))
                .cluster(commonsRows);
    }

    private int[] orta(Data data) {
        Clustering result = KMeans.withK(data.k)
                .init(Init.KMEANS_PLUS_PLUS)
                .maxIterations(iterations)
                .device(Device.jvm())
                .fit(ortaRows);
        if (result.iterations() != iterations) {
            throw new IllegalStateException("Orta converged early, which is unfair to the peers. Use more rows.");
        }
        return result.labels();
    }
}
