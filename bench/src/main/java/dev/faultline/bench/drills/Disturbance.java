package dev.faultline.bench.drills;

/** One thing that goes wrong. The pipeline must carry on before it is repaired. */
interface Disturbance {
    Repair strike(Scene scene) throws Exception;

    interface Repair {
        Repair NONE = () -> {};

        void make() throws Exception;
    }
}
