package dev.faultline.collector.sift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells quickly whether a text may hold one of many names. It looks for their ends, where they differ most, and only at
 * every few positions: each end is entered at that many offsets.
 */
public final class Names {
    private static final int LONGEST_STRIDE = 8;
    private static final int NARROWEST_WINDOW = 6;

    private final Set<Long> ends = new HashSet<>();
    private final long[] slots;
    private final int slotShift;
    private final int stride;
    private final int width;
    private final long windowMask;

    /** No name may be empty. */
    public Names(Collection<String> names) {
        List<byte[]> spelled = names.stream().map(name -> name.getBytes(UTF_8)).toList();
        int shortest = spelled.stream().mapToInt(name -> name.length).min().orElse(1);
        stride = Math.max(1, Math.min(LONGEST_STRIDE, shortest - NARROWEST_WINDOW + 1));
        width = Math.min(Long.BYTES, shortest - stride + 1);
        windowMask = -1L >>> (Long.SIZE - Byte.SIZE * width);
        slots = new long[Integer.highestOneBit(Math.max(1 << 10, Math.min(1 << 18, 8 * names.size())))];
        slotShift = Long.SIZE - Integer.numberOfTrailingZeros(slots.length * Long.SIZE);
        for (byte[] name : spelled) {
            byte[] padded = Arrays.copyOf(name, name.length + Long.BYTES);
            ends.add(hashAt(padded, name.length - width));
            for (int offset = 0; offset < stride; offset++) {
                int slot = slotOf(hashAt(padded, name.length - width - offset));
                slots[slot >>> 6] |= 1L << slot;
            }
        }
    }

    /** Keeps short names apart. Each name is known only by an end as long as the shortest, and few hex digits fit any id. */
    public static List<Names> of(Collection<String> names) {
        return names.stream()
                .collect(groupingBy(name -> name.length() < LONGEST_STRIDE + NARROWEST_WINDOW - 1))
                .values()
                .stream()
                .map(Names::new)
                .toList();
    }

    public boolean mayBeIn(byte[] bytes, int from, int to) {
        if (to + Long.BYTES > bytes.length) {
            return mayBeIn(Arrays.copyOfRange(bytes, from, to + Long.BYTES), 0, to - from);
        }
        for (int at = from; at <= to - width; at += stride) {
            if (isMarked(hashAt(bytes, at)) && endsNear(bytes, at, to)) {
                return true;
            }
        }
        return false;
    }

    private boolean endsNear(byte[] bytes, int from, int to) {
        for (int at = from; at < from + stride && at <= to - width; at++) {
            long hash = hashAt(bytes, at);
            if (isMarked(hash) && ends.contains(hash)) {
                return true;
            }
        }
        return false;
    }

    private long hashAt(byte[] bytes, int at) {
        return (Bytes.word(bytes, at) & windowMask) * 0x9E3779B97F4A7C15L;
    }

    private int slotOf(long hash) {
        return (int) (hash >>> slotShift);
    }

    private boolean isMarked(long hash) {
        int slot = slotOf(hash);
        return (slots[slot >>> 6] >>> slot & 1) != 0;
    }
}
