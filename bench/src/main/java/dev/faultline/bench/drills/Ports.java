package dev.faultline.bench.drills;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports below those that the kernel hands out, so that no connection takes one while its owner is dead. */
final class Ports {
    static final String HOST = "127.0.0.1";
    private static final int FIRST = 20_000;
    private static final int END = 30_000;
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(FIRST, END - 1_000));

    private Ports() {}

    static int free() {
        while (NEXT.get() < END) {
            int port = NEXT.getAndIncrement();
            if (isFree(port)) {
                return port;
            }
        }
        throw new DrillFailure("no port below " + END + " is free");
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
