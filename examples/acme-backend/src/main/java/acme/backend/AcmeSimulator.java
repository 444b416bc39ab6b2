package acme.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.MachineCode;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.Simulator;
import shale.sim.core.Vertex;

/** Runs the encoded bytes, which lets {@code shale run -t acme1} work. */
@Component
public final class AcmeSimulator implements Simulator {
    @Override
    public boolean runs(String target) {
        return target.equals(AcmeBackend.NAME);
    }

    @Override
    public Executable load(String target, Shader shader, MachineCode code) {
        ByteBuffer bytes = ByteBuffer.wrap(code.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        List<Word> words = new ArrayList<>();
        while (bytes.hasRemaining()) {
            words.add(Word.decode(bytes));
        }
        return new Processor(
                shader, words, new long[code.statistics().get("registers").intValue()]);
    }

    private record Processor(Shader shader, List<Word> words, long[] registers) implements Executable {
        @Override
        public void dispatch(Device device, int groupsX, int groupsY, int groupsZ) {
            int[] counts = {groupsX, groupsY, groupsZ};
            int[] size = {shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2)};
            forEach(counts, group -> forEach(size, local -> run(device, new int[][] {local, group, counts})));
        }

        private static void forEach(int[] extent, Consumer<int[]> action) {
            for (int z = 0; z < extent[2]; z++) {
                for (int y = 0; y < extent[1]; y++) {
                    for (int x = 0; x < extent[0]; x++) {
                        action.accept(new int[] {x, y, z});
                    }
                }
            }
        }

        private void run(Device device, int[][] places) {
            int next = 0;
            while (next < words.size()) {
                Word word = words.get(next++);
                device.spend(1);
                switch (word.kind()) {
                    case SET -> registers[word.result()] = word.immediate();
                    case MOVE -> registers[word.result()] = read(word.a());
                    case COMPUTE -> registers[word.result()] = compute(word);
                    case PLACE -> registers[word.result()] = places[word.field(0)][word.field(1)];
                    case DESCRIPTOR -> registers[word.result()] = read(word.a()) << 32 | word.immediate();
                    case LOAD -> registers[word.result()] = buffer(device, word).load(address(word), word.field(0));
                    case STORE -> buffer(device, word).store(address(word), word.field(0), read(word.c()));
                    case JUMP -> next = (int) word.immediate();
                    case UNLESS -> next = read(word.a()) == 0 ? (int) word.immediate() : next;
                    case END -> next = words.size();
                }
            }
        }

        private long read(int register) {
            return register == Word.NONE ? 0 : registers[register];
        }

        private long compute(Word word) {
            Arithmetic math = new Arithmetic(word.field(1), word.field(2), shader.floatModes());
            return Op.values()[word.field(0)].evaluate(
                    math, read(word.a()), read(word.b()), read(word.c()), read(word.d()));
        }

        private long address(Word word) {
            return read(word.b()) + word.field(1);
        }

        private Buffer buffer(Device device, Word word) {
            if (word.a() == Word.NONE) {
                return device.pushConstants();
            }
            long handle = read(word.a());
            return device.buffers().get(new Binding((int) handle & 0xffff, (int) handle >>> 16, (int) (handle >>> 32)));
        }

        @Override
        public void shadeVertices(Device device, List<Vertex> vertices) {
            throw new UnsupportedOperationException("the backend refuses vertex shaders");
        }

        @Override
        public void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments) {
            throw new UnsupportedOperationException("the backend refuses fragment shaders");
        }
    }
}
