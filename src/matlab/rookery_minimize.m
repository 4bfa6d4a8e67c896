%ROOKERY_MINIMIZE  Find the least value of a function within bounds.
%
%   x = rookery_minimize(fun, nvars, lb, ub)
%   x = rookery_minimize(fun, nvars, lb, ub, options)
%   x = rookery_minimize(problem)
%   [x, fval, exitflag, output] = rookery_minimize(...)
%
%   fun takes a row of nvars numbers and returns one real number. NaN and Inf
%   count as the worst. lb and ub are vectors, or one number for all the
%   variables. Give [] or Inf for a side that has no bound. problem is a struct
%   with the fields objective, nvars, lb, ub and options.
%
%   options is a struct, which may come from optimset. Its fields are:
%
%   UseVectorized           fun takes a point in each row, and returns a column
%   Display                 'final' (the default), 'iter' or 'off'
%   DisplayInterval         iterations between the lines of 'iter'
%   MaxIterations, MaxFunctionEvaluations, MaxTime, MaxStallTime
%                           limits; the times are in seconds. Given none, an
%                           algorithm other than auto makes at most 200 * nvars
%                           iterations, or 1000 if that is more.
%   ObjectiveLimit          a value that is good enough
%   MaxStallIterations, FunctionTolerance
%                           stop after so many iterations with less than this
%                           relative gain (100 + 10 * nvars, and 1e-6)
%   InitialPoints           a starting point in each row
%   InitialSwarmSpan        the width of the starts along an open side (2000)
%   SwarmSize, SelfAdjustmentWeight, SocialAdjustmentWeight
%                           use a particle swarm, and not the algorithm auto
%   HybridFcn               any value turns on Rookery's own local search
%   OutputFcn               stop = f(optimValues, state), or a cell of these;
%                           optimValues has bestx, bestfval, iteration and
%                           funccount, and state is 'init' (after the first
%                           call of fun), 'iter' or 'done'
%   FunValCheck             'on' makes NaN or Inf from fun an error
%   Overwrite, Resume       replace options.output.file, or go on from it
%
%   The keys of Rookery's manual are nested fields, such as options.seed,
%   options.algorithm.name and options.problem.integers. The seed is 1 unless
%   you set it, so a run repeats.
%
%   exitflag   1  The search has come to rest.
%              0  The limit of iterations or of evaluations is reached.
%             -1  An output function has asked to stop.
%             -2  The bounds are inconsistent, or no point was feasible.
%             -3  ObjectiveLimit is reached.
%             -4  MaxStallTime is reached.
%             -5  MaxTime is reached.
%
%   output has iterations, funccount, message, constrviolation and warnings.
%
%   Example:
%     [x, fval] = rookery_minimize(@(x) sum((x - [1 2]) .^ 2), 2, -5, 5)

% The MEX file of the same name is called in place of this file.
error('rookery:notBuilt', 'The MEX file is missing. See docs/c-and-matlab.md for how to build it.');
