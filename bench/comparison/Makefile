# Builds the comparison. bench/compare runs this from the project's root and sets
#   OUT       the build folder
#   PEERS     the conda prefix that holds the peers, and the Eigen that every contender uses
#   FLAGS     the optimisation flags of every contender
#   PEER_CXX  the peers' compiler

# bench/ must stay off the include path: the script "compare" would hide the standard header.
COMMON := -std=c++20 -isystem $(PEERS)/include/eigen3 -MMD -MP
LINKWORK := -Iinclude -Iexamples
MODULE := $(FLAGS) -fPIC -shared -fvisibility=hidden -fvisibility-inlines-hidden
DRIVER := $(patsubst bench/comparison/%.cpp,$(OUT)/driver/%.o,$(wildcard bench/comparison/*.cpp))

# Further flags and libraries for bench/peers/NAME.cpp go in NAME_FLAGS.
pinocchio_FLAGS := -DBOOST_MPL_LIMIT_LIST_SIZE=30 -DBOOST_MPL_LIMIT_VECTOR_SIZE=30
coal_FLAGS := $(LINKWORK) -DEIGEN_MAX_ALIGN_BYTES=16 -L$(PEERS)/lib -Wl,-rpath,$(abspath $(PEERS))/lib -lcoal

.DELETE_ON_ERROR:
.SECONDEXPANSION:

$(OUT)/peers/%.so: bench/peers/%.cpp $(OUT)/settings
	@echo "Compiling $< (slow, but kept for later runs)"
	@mkdir -p $(@D)
	@$(PEER_CXX) $(COMMON) $(MODULE) -isystem $(PEERS)/include $< $($*_FLAGS) -o $@

# The stem is COMPILER/AREA.
$(OUT)/linkwork/%.so: bench/comparison/areas/$$(*F).cpp $(OUT)/settings
	@echo "Compiling $< with $(*D)"
	@mkdir -p $(@D)
	@$(*D) $(COMMON) $(MODULE) $(LINKWORK) $< -o $@

# The timed loops are in the modules, so the driver needs little optimisation.
$(OUT)/driver/%.o: bench/comparison/%.cpp $(OUT)/settings
	@echo "Compiling $<"
	@mkdir -p $(@D)
	@$(PEER_CXX) $(COMMON) $(LINKWORK) -O1 -c $< -o $@

# The peers need their own, newer C++ library.
$(OUT)/driver/compare: $(DRIVER)
	@$(PEER_CXX) $^ -ldl -Wl,-rpath,$(abspath $(PEERS))/lib -o $@

-include $(wildcard $(OUT)/*/*.d $(OUT)/linkwork/*/*.d)
