# Builds the comparison. bench/compare runs this from the project's root and sets
#   OUT       the build folder
#   PEERS     the conda prefix that holds the peers, and the Eigen that every contender uses
#   FLAGS     the optimisation flags of every contender
#   PEER_CXX  the peers' compiler
# Each recipe announces itself in one line, which the script counts and numbers.

# bench/ must stay off the include path: the script "compare" would hide the standard header.
COMMON := -std=c++20 -isystem $(PEERS)/include/eigen3 -MMD -MP
LINKWORK := -Iinclude -Iexamples
PEER := -isystem $(PEERS)/include -DBOOST_MPL_LIMIT_LIST_SIZE=30 -DBOOST_MPL_LIMIT_VECTOR_SIZE=30
PEER_LIBS := -L$(PEERS)/lib -Wl,-rpath,$(abspath $(PEERS))/lib
MODULE := -fPIC -shared -fvisibility=hidden -fvisibility-inlines-hidden
DRIVER := $(patsubst bench/comparison/%.cpp,$(OUT)/driver/%.o,$(wildcard bench/comparison/*.cpp))

# A prebuilt library shares Eigen's objects with its caller, so their alignment must match.
PREBUILT := -DEIGEN_MAX_ALIGN_BYTES=16

# What a module's file NAME.cpp needs besides goes in NAME_NEEDS.
# KDL also allocates vectors that its caller frees.
kdl_NEEDS := $(PREBUILT) -DEIGEN_MALLOC_ALREADY_ALIGNED=1 -lorocos-kdl
pinocchio_coal_NEEDS := $(PREBUILT) $(PEER_LIBS) -lcoal
pinocchio_urdf_NEEDS := $(PREBUILT) $(PEER_LIBS) -lpinocchio_parsers -lurdfdom_model
urdf_NEEDS := -lpugixml
pinocchio_floating_NEEDS := $(pinocchio_urdf_NEEDS) -Wno-deprecated-declarations
floating_NEEDS := -lpugixml
coal_meshes_NEEDS := $(pinocchio_coal_NEEDS)
meshes_NEEDS := -lpugixml -lassimp -lqhull_r

%plain.so: override FLAGS := -O2 -DNDEBUG

.DELETE_ON_ERROR:
.SECONDEXPANSION:

# The peers' files include nothing of linkwork's, so a change there leaves them built.
$(OUT)/peers/%.so: bench/peers/%.cpp $(OUT)/settings
	@echo "Building $<"
	@mkdir -p $(@D)
	@$(PEER_CXX) $(COMMON) $(FLAGS) $(MODULE) $(PEER) $< $($*_NEEDS) -o $@

# The stem is COMPILER/AREA.
$(OUT)/linkwork/%.so: bench/comparison/areas/$$(*F).cpp $(OUT)/settings
	@echo "Building $< with $(*D)"
	@mkdir -p $(@D)
	@$(*D) $(COMMON) $(FLAGS) $(MODULE) $(LINKWORK) $< $($(*F)_NEEDS) -o $@

$(OUT)/casadi/rnea.hpp: bench/peers/programs/generate_rnea.py $(OUT)/driver/print_robots
	@echo "Building Pinocchio's inverse dynamics through CasADi"
	@mkdir -p $(@D)
	@$(OUT)/driver/print_robots UR5 Panda | $(PEERS)/bin/python -I $< >$@

# The stem is the compiler.
$(OUT)/casadi/%.so: bench/peers/casadi.cpp $(OUT)/casadi/rnea.hpp
	@echo "Building $< with $*"
	@$* $(COMMON) $(FLAGS) $(MODULE) -iquote $(@D) $< -o $@

# Each of these files gets the seconds in user mode and the peak memory in KiB.
define time_compiler
@echo "Building $< to time the compiler"
@mkdir -p $(@D)
@env time -f '%U %M' -o $@ $(PEER_CXX) $(COMMON) -MT $@ $(FLAGS) $1 -c $< -o $(@:.txt=.o)
endef
$(OUT)/one_call/linkwork.txt: bench/comparison/programs/one_call.cpp $(OUT)/settings
	$(call time_compiler,$(LINKWORK))
$(OUT)/one_call/linkwork_whole.txt: bench/comparison/programs/one_call.cpp $(OUT)/settings
	$(call time_compiler,$(LINKWORK) -include linkwork/linkwork.hpp)
$(OUT)/one_call/pinocchio.txt: bench/peers/programs/one_call.cpp $(OUT)/settings
	$(call time_compiler,$(PEER))
$(OUT)/one_call/pinocchio_prebuilt.txt: bench/peers/programs/one_call.cpp $(OUT)/settings
	$(call time_compiler,$(PEER) -DPINOCCHIO_ENABLE_TEMPLATE_INSTANTIATION)

# The timed loops are in the modules, so the driver needs little optimisation.
$(OUT)/driver/%.o: bench/comparison/%.cpp $(OUT)/settings
	@echo "Building $<"
	@mkdir -p $(@D)
	@$(PEER_CXX) $(COMMON) $(LINKWORK) -O1 -c $< -o $@

$(OUT)/driver/print_robots: $(OUT)/driver/programs/print_robots.o $(OUT)/driver/robots.o
	@$(PEER_CXX) $^ -o $@

# The peers need their own, newer C++ library.
$(OUT)/driver/compare: $(DRIVER)
	@$(PEER_CXX) $^ -ldl -lpugixml -Wl,-rpath,$(abspath $(PEERS))/lib -o $@

-include $(wildcard $(OUT)/*/*.d $(OUT)/*/*/*.d)
